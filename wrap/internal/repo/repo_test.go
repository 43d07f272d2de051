package repo

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

func TestCheckoutsThatGitHasMade(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on the PATH")
	}
	dir := t.TempDir()
	git := func(line string) string {
		settings := "-c user.name=a -c user.email=a@example.com -c protocol.file.allow=always "
		cmd := exec.Command("git", strings.Fields(settings+line)...)
		cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "GIT_SEQUENCE_EDITOR=echo break >"}
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, out)
		}
		return string(out)
	}
	for _, line := range []string{
		"init -b main api", "-C api commit --allow-empty -m first", "-C api worktree add -b fix/login ../login",
		"-C api worktree add --detach ../detached", "-C api worktree add -b rebased ../rebasing", "-C rebasing rebase -i HEAD",
		"clone --bare api web.git", "-C web.git worktree add ../from-bare main", "init -b new unborn", "-C unborn submodule add ../api vendor/lib",
	} {
		git(line)
	}
	for _, err := range []error{
		os.Symlink("login", filepath.Join(dir, "link")), os.Mkdir(filepath.Join(dir, "fifo"), 0o700), syscall.Mkfifo(filepath.Join(dir, "fifo/.git"), 0o600),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for folder, want := range map[string]Checkout{
		"api": {"api", "main"}, "login": {"api", "fix/login"}, "link": {"api", "fix/login"}, "rebasing": {"api", "rebased"},
		"detached": {"api", git("-C api rev-parse HEAD")[:shortID]}, "from-bare": {"web", "main"},
		"unborn/vendor": {"unborn", "new"}, "unborn/vendor/lib": {"lib", "main"}, "fifo": Of(dir),
	} {
		if got := Of(filepath.Join(dir, folder)); got != want {
			t.Errorf("%s: got %+v, want %+v", folder, got, want)
		}
	}
}

func TestAFolderThatHangsHoldsUpOneLook(t *testing.T) {
	var looks atomic.Int32
	released, moved := make(chan struct{}), make(chan struct{}, 2)
	f := Follower{Moved: func() { moved <- struct{}{} }, Folder: func() string {
		looks.Add(1)
		<-released
		return "/"
	}}
	for range 5 {
		if got := f.Look(time.Millisecond); got != (Place{}) {
			t.Errorf("got %+v", got)
		}
	}
	if looks.Load() > 1 {
		t.Errorf("%d looks hang", looks.Load())
	}
	close(released)
	if <-moved; f.Last().Folder != "/" {
		t.Errorf("got %+v", f.Last())
	}
}

// The table is the first that git writes for a repository with reftables.
func FuzzHeadIn(f *testing.F) {
	table, err := os.ReadFile("testdata/first.ref")
	if got := headIn(table); err != nil || got != "ref: refs/heads/fix/login" {
		f.Fatalf("got %q, %v", got, err)
	}
	f.Add(table)
	f.Fuzz(func(t *testing.T, table []byte) {
		if head := headIn(table); len(head) > 2*len(table) {
			t.Errorf("%d bytes gave %q", len(table), head)
		}
	})
}
