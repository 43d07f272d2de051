package control

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestPromptWaitAndRead(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := startAgent(home, "--name", "helper")
	for _, text := range []string{`say "$(hi)" 日本`, "again"} {
		expect(t, home.Run("aw", "prompt", "helper", text, "--wait"), 0, "done")
		expect(t, home.Run("aw", "read", "helper"), 0, "reply to "+text)
	}
	if got := decode[listed](t, home.Run("aw", "get", "helper", "--json")); got.State != "done" || got.Seen || got.Cwd != home.Dir ||
		got.PID == 0 || got.Episode != term.Info().Episode {
		t.Errorf("after reading: %+v", got)
	}
	expect(t, home.Run("aw", "prompt", "helper", "run seq 1000 1100", "--wait"), 0)
	if screen := home.Run("aw", "read", "helper").Stdout; strings.Contains(screen, "1001") {
		t.Errorf("the screen has a line that has scrolled off:\n%s", screen)
	}
	expect(t, home.Run("aw", "read", "helper", "--above", "200"), 0, "reply to again", "1001\n1002")
}

func TestPromptRefuses(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := startAgent(home, "--name", "a")
	term.Type("my dra")
	term.WaitFor("my dra")
	expect(t, home.Run("aw", "prompt", "a", "hello"), 5, "draft")
	term.Type("\x15ask\r")
	term.WaitForVar("aw_state", "waiting")
	expect(t, home.Run("aw", "prompt", "a", "y"), 5, "approve")
	expect(t, home.Run("aw", "prompt", "a", "x\x1b[201~\ry"), 1, "control character")
	term.Type("n\r")
	term.WaitForVar("aw_state", "idle")
	expect(t, home.Run("aw", "prompt", "a", "two\nlines"), 5, "one line")
	if answers := home.Read("answers"); answers != "n\n" || strings.Contains(term.Output(), "hello") {
		t.Errorf("the agent was answered %q, and shows %q", answers, term.Output())
	}
}

func TestPromptPastesLinesAsOne(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := home.Start("aw", "wrap", "sh", "-c", `stty raw -echo; printf '\033[?2004hready'; cat >got`)
	term.WaitForVar("aw_state", "idle")
	expect(t, home.RunWithInput("one\r\n\ttwo\n", "aw", "prompt", "sh", "-"), 0)
	termtest.Poll(t, func() error {
		if got := home.Read("got"); got != "\x1b[200~one\r\ttwo\x1b[201~\r" {
			return fmt.Errorf("the agent got %q", got)
		}
		return nil
	})
}

func TestWait(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	startAgent(home, "--name", "a")
	expect(t, home.Run("aw", "wait", "a"), 0, "idle")
	expect(t, home.Run("aw", "prompt", "a", "slow"), 0)
	expect(t, home.Run("aw", "wait", "a", "--timeout", "200ms"), 3, "timed out")
	expect(t, home.Run("aw", "wait", "a", "--until", "working", "--until", "blocked"), 0, "working")
	home.Write("go", "")
	expect(t, home.Run("aw", "wait", "a"), 0, "done")
	expect(t, home.Run("aw", "wait", "a", "--until", "finished"), 2, "not a state")
	expect(t, home.Run("aw", "prompt", "a", "crash", "--wait"), 4, "exited")
}

func TestNames(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	expect(t, home.Run("aw", "get", "x"), 1, "none is running")
	first := startAgent(home, "--agent", "x")
	startAgent(home, "--agent", "x")
	startAgent(home, "--name", "twin")
	startAgent(home, "--name", "twin")
	expect(t, home.Run("aw", "get", "y"), 1, "twin (", "x (", "x-2 (")
	expect(t, home.Run("aw", "get", "twin"), 1, "ambiguous")
	second := decode[listed](t, home.Run("aw", "get", "x-2", "--json"))
	expect(t, home.Run("aw", "get", fmt.Sprint(second.PID)), 0, "x-2")

	if err := first.Cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	first.Wait()
	if left := decode[[]listed](t, home.Run("aw", "list", "--json")); len(left) != 3 {
		t.Errorf("after a kill: %+v", left)
	}
	if name := startAgent(home, "--agent", "x").Info().Name; name != "x" {
		t.Errorf("the killed one's name is not free: got %q", name)
	}
}

func TestTheSocketIsPrivateAndOutlastsBadClients(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := startAgent(home, "--name", "a")
	sockets, _ := filepath.Glob(home.Path("aw/*.sock"))
	if info, err := os.Stat(home.Path("aw")); err != nil || info.Mode().Perm() != 0o700 || len(sockets) != 1 {
		t.Fatalf("the folder is %v, %v, with %q", info, err, sockets)
	}
	for _, sent := range []string{"", `{"op":`, "junk", `{"op":"follow"}`, `{"op":"read","above":-1}`, `{"op":"hook","payload":[]}`} {
		conn, err := net.Dial("unix", sockets[0])
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		fmt.Fprint(conn, sent)
	}
	expect(t, home.Run("aw", "prompt", "a", "hello", "--wait"), 0, "done")
	term.Type("\x04")
	term.Wait()
	if left, _ := os.ReadDir(home.Path("aw")); len(left) != 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAnUnusableRuntimeFolderSparesTheAgent(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(*termtest.Home) error{
		"a file": func(home *termtest.Home) error { return os.WriteFile(home.Path("aw"), nil, 0o600) },
		"a link": func(home *termtest.Home) error { return os.Symlink(home.Dir, home.Path("aw")) },
		"beyond making": func(home *termtest.Home) error {
			home.Env = append(home.Env, "XDG_RUNTIME_DIR=/dev/null/x", "XDG_STATE_HOME=/dev/null/y")
			return nil
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := termtest.NewHome(t)
			if err := prepare(home); err != nil {
				t.Fatal(err)
			}
			term := startAgent(home)
			term.WaitFor("cannot reach this agent")
			term.Type("hello\r")
			term.WaitForVar("aw_state", "done")
		})
	}
}

func TestAFullOrReadOnlyDiskSparesTheAgent(t *testing.T) {
	t.Parallel()
	for _, options := range []string{"nr_inodes=2", "ro"} {
		home := termtest.NewHome(t)
		home.Write("disk/placeholder", "")
		home.Env = append(home.Env, "XDG_RUNTIME_DIR="+home.Path("disk"), "XDG_STATE_HOME="+home.Path("disk"))
		onDisk := []string{termtest.Need(t, "unshare"), "-Urm", "sh", "-c", `mount -t tmpfs -o "$0" none disk && exec "$@"`, options}
		if home.Run(append(onDisk, "true")...).Code != 0 {
			termtest.Missing(t, "user namespaces")
		}
		term := home.Start(append(onDisk, "aw", "wrap", "sh", "-c", "aw state waiting; read -r _")...)
		term.WaitFor("cannot reach this agent")
		term.WaitForVar("aw_state", "waiting")
	}
}

func TestAnotherUsersRuntimeFolderIsNotUsed(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	if err := os.Mkdir(home.Path("aw"), 0o777); err != nil {
		t.Fatal(err)
	}
	if os.Chown(home.Path("aw"), os.Getuid()+1, -1) != nil {
		termtest.Missing(t, "root, to give a folder away")
	}
	startAgent(home).WaitFor("not a folder of yours")
	expect(t, home.Run("aw", "list"), 1, "not a folder of yours")
	if used, _ := os.ReadDir(home.Path("aw")); len(used) != 0 {
		t.Errorf("it holds %v", used)
	}
}
