package tmux_test

import (
	"os"
	"strings"
	"testing"
)

// shellLine joins a command line for a pane's shell.
func shellLine(argv []string) string {
	var words []string
	for _, word := range argv {
		words = append(words, quote(word))
	}
	return strings.Join(words, " ")
}

// The far end cannot ask the local tmux for anything, so the pane must allow passthrough; aw's first set there sees to that.
func TestSetsCrossSSHFromInsideTmux(t *testing.T) {
	run(t, "set -g default-terminal tmux-256color", func(local scene) {
		ssh := local.home.StartSSH()
		local.Shell(first, "aw var running ''")
		local.Shell(first, shellLine(ssh("aw", "var", "project", "far")))
		local.client.WaitForVar("project", "far")
	})
}

func TestATmuxBeyondSSHIsHeardAndReachedFromASessionThatNoClientShows(t *testing.T) {
	run(t, "set -g default-terminal tmux-256color; set -g automatic-rename off; set -g status-interval 1", func(local scene) {
		local.withCommand("")
		far, ssh := local.home.StartTmux(local.Program, ""), local.home.StartSSH()
		// The far machine has a config of its own, with no command.
		far.Do("set-environment", "-g", "XDG_CONFIG_HOME", local.home.Path("far"))
		local.Shell(first, "aw var aw_state working")
		pane := local.newSession("hidden")
		local.Type(pane, ". "+local.home.Write("attach", shellLine(ssh(far.Argv("attach")...))))
		far.WaitForFormat(first, "#{session_attached}", "1")
		asking := far.NewWindow()
		far.Shell(asking, announcement(asks("1", "rm db")))
		local.want(local.client, "working: %0 working visible, %1 waiting in hidden")
		local.wantFile("told", "claude needs approval: rm db · session hidden")

		local.goTo(pane, "waiting")
		local.wantClientOn(pane)
		far.WaitForFormat("main:", "#{pane_id}", asking)
		local.want(local.client, "waiting: %1 waiting visible, %0 working in main")
		far.Do("detach-client", "-s", "main")
		local.want(local.client, ": %0 working in main")
	})
}

func TestStatesFromBeyondSSHJoinTheSnapshotInOrder(t *testing.T) {
	run(t, "set -g default-terminal tmux-256color", func(s scene) {
		s.Shell(s.NewWindow(), "aw var aw_state waiting")
		s.Do("select-pane", "-t", first, "-T", "mine")
		const script = `for i in 1 2 3 4 5 6 7 8 9; do aw var aw_state idle; done; aw var aw_state working; exec sh`
		s.Type(first, ". "+s.home.Write("go", shellLine(s.home.StartSSH()("sh", "-c", script))))
		s.want(s.client, "waiting: %0 working visible, %1 waiting")
		s.WaitForFormat(first, "#{pane_title}|#{@aw_forwarded}", "mine|")

		// Any output can pose as such a producer.
		for _, path := range []string{`aw:1 0 aw_state #(touch hit)`, `aw:2 0 aw_state |,\047`, `aw:3 0 aw_focus MQ== aw_state ZXJyb3I=`} {
			s.Shell(first, `printf '\033]7;`+path+`\007\033[22;0t\033[23;0t'`)
		}
		s.want(s.client, "waiting: %0 error visible, %1 waiting")
		if _, err := os.Stat(s.home.Path("hit")); err == nil || len(s.client.Sets("aw_focus")) > 0 {
			s.t.Error("a path did more than set a state")
		}
	})
}

func TestAWrapperBeyondSSHFindsTmuxWhateverItsTERM(t *testing.T) {
	run(t, "set -g default-terminal screen-256color", func(s scene) {
		s.Shell(first, "aw var aw_state idle")
		pane, ssh := s.newSession("hidden"), s.home.StartSSH()
		s.Type(pane, ". "+s.home.Write("go", shellLine(ssh("sh", "-c", "aw wrap sh -c 'aw state waiting; read -r _'; exec sh"))))
		s.want(s.client, "idle: %0 idle visible, %1 waiting in hidden")
		s.Type(pane, "")
		s.want(s.client, "idle: %0 idle visible")
	})
}
