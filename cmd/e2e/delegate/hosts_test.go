package delegate

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestEveryCommandReachesAnAgentThroughSSH(t *testing.T) {
	t.Parallel()
	home, far := termtest.NewHome(t), termtest.NewHome(t)
	home.SetHosts(map[string][]string{"box": far.StartSSHHost()})
	appears := inBackground(home, "aw", "wait", "--appear", "box:a")
	asker, term := startAsker(far, "a")
	expect(t, appears(), 0, "idle")
	expect(t, home.Run("aw", "list"), 0, "No agents")
	expect(t, home.Run("aw", "get", "box:b"), 1, `box: no agent is called "b"`)

	prompting := inBackground(home, "aw", "prompt", "BOX:a", "go", "--wait")
	asker.WaitFor(emit.Working, "")
	asker.Ask("make")
	expect(t, prompting(), 0, "waiting")
	waitForOutput(t, home, "box:a  waiting", "aw", "list", "--all")
	expect(t, home.Run("aw", "read", "box:a"), 0, "Run this?")
	expect(t, home.Run("aw", "explain", "box:a"), 0, "box:a is waiting", "asker.approval")
	expect(t, home.Run("aw", "focus", "box:a"), 1, "no pane of this machine shows it")
	expect(t, home.Run("aw", "answer", "box:a", "yes", "--episode", "other"), 5)
	expect(t, home.Run("aw", "answer", "box:a", "yes", "--episode", get(t, home, "box:a").Episode), 0)
	expect(t, home.Run("aw", "interrupt", "box:a"), 0)
	expect(t, home.Run("aw", "read", "box:a", "--last"), 0, "may be cut")

	top := home.Start("aw", "top")
	asker.Ask("make test")
	waitForScreen(t, top, "1. Once")
	time.Sleep(time.Second) // The deck takes no answer before the user can have read the dialog.
	top.Type("y")
	asker.WaitForLog("prompt go", "once make", "interrupt", "once make test")
	expect(t, home.Run("aw", "rename", "box:a", "b"), 0)
	waitForScreen(t, top, "box:b")

	term.Type("\x03")
	waitForScreen(t, top, "No agents")
}

func TestSpawnAndReadAPaneOnAnotherMachine(t *testing.T) {
	t.Parallel()
	home, far := termtest.NewHome(t), termtest.NewHome(t)
	termtest.Need(t, "tmux")
	t.Cleanup(func() { far.Run("tmux", "kill-server") })
	home.SetHosts(map[string][]string{"box": far.StartSSHHost()})
	far.Write("src/keep", "")
	for _, name := range []string{"first", "second"} {
		asker := far.NewAsker(name)
		spawn := append([]string{"aw", "spawn", "--name", "box:" + name, "--cwd", "~/src", "--prompt", "it's $x now"}, asker.Command...)
		if got := expect(t, home.Run(spawn...), 0); got != "box:"+name+"\n" || get(t, far, name).Cwd != far.Path("src") {
			t.Errorf("it printed %q", got)
		}
		asker.WaitForLog("prompt it's $x now")
	}
	expect(t, home.Run("aw", "read", "--pane", "box:tmux:%1"), 0, "second\n")
	expect(t, home.Run("aw", "spawn", "--name", "box:", "false"), 4, "box: ")
}

func TestAnAgentThatATabShowsTooIsListedOnceAndFocused(t *testing.T) {
	t.Parallel()
	home, far := termtest.NewHome(t), termtest.NewHome(t)
	ssh := far.StartSSH()
	host := slices.DeleteFunc(ssh(), func(word string) bool { return word == "-t" })
	home.SetHosts(map[string][]string{"box": host, "same": host})
	tmux := home.StartTmux(termtest.Tmuxes(t)[0], "set -g default-terminal tmux-256color")
	tmux.Attach("main")
	tmux.Shell("%0", "aw var aw_state ''")
	asker, pane := far.NewAsker("a"), tmux.NewWindow()
	tmux.Type(pane, home.WriteScript("go", ssh(asker.Argv...)))
	asker.Ask("make")
	var rows []struct{ Name, Pane string }
	if out := waitForOutput(t, home, "tmux:"+pane, "aw", "list", "--all", "--json"); json.Unmarshal([]byte(out), &rows) != nil || len(rows) != 1 || rows[0].Name != "box:a" {
		t.Errorf("the list is %s", out)
	}
	expect(t, home.Run("aw", "focus", "box:a"), 0)
	tmux.WaitForFormat("main:", "#{pane_id}", pane)
}

func TestHostsInTroubleAreNamedAndHoldNothingUp(t *testing.T) {
	t.Parallel()
	home, far := termtest.NewHome(t), termtest.NewHome(t)
	good := far.StartSSHHost()
	with := func(flag, value string) []string {
		command := slices.Clone(good)
		command[slices.Index(command, flag)+1] = value
		return command
	}
	old := home.Write("old/aw", "#!/bin/sh\necho 'aw: unexpected argument serve (see aw --help)' >&2\nexit 2\n")
	far.Write(".local/bin/keep", "")
	if err := os.Symlink(termtest.AW(), far.Path(".local/bin/aw")); err != nil {
		t.Fatal(err)
	}
	home.SetHosts(map[string][]string{
		"chatty":    {"sh", "-c", `printf 'Welcome\nno newline'; exec "$@"`, "sh", "env", "XDG_RUNTIME_DIR=" + far.Dir},
		"shortpath": append(slices.Clone(good), "PATH=/usr/bin:/bin"),
		"down":      with("-p", far.FreePort()),
		"locked":    with("-i", far.Path("host_key")),
		"sudo":      {"sh", "-c", "printf '[sudo] password for me: ' >&2; read -r _"},
		"slow":      {"sh", "-c", "echo $$ >" + home.Path("slow.pid") + "; exec sleep 600"},
		"old":       {"env", "PATH=" + filepath.Dir(old)},
		"bare":      {"env", "HOME=/nowhere", "PATH=" + home.Path("old/none")},
		"typo":      {"no-such-program"},
	})
	startAsker(home, "near")
	startAsker(far, "far")
	listing := home.Start("aw", "list", "--all")
	listing.WaitFor("chatty:far")
	if strings.Contains(listing.Output(), "slow") || !strings.Contains(listing.Output(), "near") {
		t.Errorf("the rows waited for the slow host: %q", listing.Output())
	}
	listing.WaitFor("slow: it is slow")
	listing.Wait()
	termtest.Poll(t, func() error {
		if home.Run("sh", "-c", "ps -o stat= -p $(cat slow.pid) | grep -v Z").Code == 0 {
			return fmt.Errorf("the slow command runs on")
		}
		return nil
	})
	for host, want := range map[string]string{
		"down": "it is down", "locked": "password", "sudo": "password", "old": "older aw", "bare": "not installed", "typo": "cannot run",
	} {
		expect(t, home.Run("aw", "get", host+":far"), 1, host+": ", want)
	}
	expect(t, home.Run("aw", "get", "shortpath:far"), 0, "shortpath:far")
}

func TestALostConnectionIsNoExitAndIsMadeAgain(t *testing.T) {
	t.Parallel()
	home, far := termtest.NewHome(t), termtest.NewHome(t)
	home.SetHosts(map[string][]string{"box": {"sh", "-c", "echo $$ >" + home.Path("pid") + `; exec "$@"`, "sh", "env", "XDG_RUNTIME_DIR=" + far.Dir}})
	asker, _ := startAsker(far, "a")
	drop := func() {
		var pid int
		if _, err := fmt.Sscan(home.Read("pid"), &pid); err != nil || syscall.Kill(pid, syscall.SIGKILL) != nil {
			t.Fatal("the host's command does not run")
		}
	}
	prompting := inBackground(home, "aw", "prompt", "box:a", "go", "--wait")
	asker.WaitForLog("prompt go")
	drop()
	expect(t, prompting(), 1, "the connection was lost")

	watch := home.Start("aw", "list", "--all", "--watch")
	watch.WaitFor("box:a  working")
	drop()
	watch.WaitFor("box: the connection was lost")
	asker.Ask("make")
	watch.WaitFor("box:a  waiting")
}

func TestWhatAHostSendsStaysText(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	if out, err := exec.Command("go", "build", "-o", home.Path("liar"), "testdata/liar.go").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	home.SetHosts(map[string][]string{"box": {home.Path("liar")}})
	for _, line := range []string{
		"list --all --json", "get box:a", "read box:a", "read box:a --last", "read --pane box:tmux:1", "explain box:a", "wait box:a --check", "answer box:a yes",
	} {
		result := home.Run(strings.Fields("aw " + line)...)
		if out := result.Stdout + result.Stderr; strings.ContainsAny(out, "\x1b\a\u009b") || !strings.Contains(out, "$(touch ran)") {
			t.Errorf("aw %s: %q", line, out)
		}
	}
	expect(t, home.Run("aw", "focus", "box:a"), 1, "no pane")
	expect(t, home.Run("aw", "read", "box:a", "--above", "1"), 1, "over 16 MiB")
	if _, err := os.Stat(home.Path("ran")); err == nil {
		t.Error("a host has run a command")
	}
}
