package control

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
)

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

func TestAKilledWrapperLeavesNoFiles(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	term := startAgent(home, "--name", "a")
	if err := term.Cmd.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	term.Wait()
	waitForNames(t, home)
	if left, _ := os.ReadDir(home.Path("aw")); len(left) != 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAnIdleWrapperPutsItsFilesBack(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	home.Env = append(home.Env, "XDG_RUNTIME_DIR="+home.Path("run"))
	term := startAgent(home, "--agent", "a")
	for range 2 {
		if err := errors.Join(os.RemoveAll(home.Path("run")), os.Mkdir(home.Path("run"), 0o700)); err != nil {
			t.Fatal(err)
		}
		waitForNames(t, home, "a")
	}
	startAgent(home, "--agent", "a")
	waitForNames(t, home, "a", "a-2")
	term.Type("run aw state error --msg boom\r")
	expect(t, home.Run("aw", "wait", "a", "--until", "error", "--timeout", "40s"), 0)
}

func TestAStoppedWrapperIsNotAsked(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	stopped := startAgent(home, "--agent", "a").Cmd.Process
	startAgent(home, "--agent", "a")
	if err := stopped.Signal(syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	waitForNames(t, home, "a-2")
	// A connection to the stopped one would be waited on. This socket, under its process id, shows whether any is made.
	socket, err := net.ListenUnix("unix", &net.UnixAddr{Name: home.Path(fmt.Sprintf("aw/%d-0.sock", stopped.Pid))})
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	expect(t, home.Run("aw", "get", "a-2"), 0)
	expect(t, home.Run("aw", "get", "a"), 1, "Ctrl-Z")
	_ = socket.SetDeadline(time.Now().Add(100 * time.Millisecond))
	if _, err := socket.Accept(); err == nil {
		t.Error("the stopped wrapper was asked")
	}
	_ = socket.Close()
	if err := stopped.Signal(syscall.SIGCONT); err != nil {
		t.Fatal(err)
	}
	waitForNames(t, home, "a", "a-2")
}

func TestRootMakesNothingInAnotherUsersHome(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	if os.Chown(home.Dir, os.Getuid()+1, -1) != nil {
		termtest.Missing(t, "root, to give a folder away")
	}
	// The wrapper falls back to a folder in /tmp, so it gets a /tmp of its own.
	ownTmp := `exec 3<"$0" && mount -t tmpfs none /tmp && mkdir "$HOME" && mount -c --bind . "$HOME" && cat <&3 >/tmp/aw &&
		chmod +x /tmp/aw && exec /tmp/aw wrap sh -c '/tmp/aw state waiting --msg hello; /tmp/aw list; read -r _'`
	unshare := termtest.Need(t, "unshare")
	if home.Run(unshare, "-m", "true").Code != 0 {
		termtest.Missing(t, "mount namespaces")
	}
	term := home.Start(unshare, "-m", "sh", "-c", ownTmp, termtest.AW())
	term.WaitForVar("aw_state", "waiting")
	term.WaitFor("hello")
	term.Type("\r")
	term.Wait()
	if made, _ := os.ReadDir(home.Dir); len(made) != 0 {
		t.Errorf("root made %v", made)
	}
}
