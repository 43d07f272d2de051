package kitty

import (
	"testing"

	"aw/cmd/internal/dev/termtest"
)

const (
	// The description of kitty's own terminal does not cross an ssh.
	commonTerm    = "term xterm-256color\n"
	noticesToFile = "[notices]\ncommand = ['sh', '-c', 'echo \"$1: $2\" >> ~/notices', 'sh']\n"
)

// remoteShell is a background tab whose bash has aw's hooks, and can log in over the loopback sshd.
type remoteShell struct {
	*termtest.Kitty
	home *termtest.Home
	ssh  func(argv ...string) []string
	pane int
}

func startRemoteShell(t *testing.T) remoteShell {
	home := newHome(t, noticesToFile, commonTerm)
	home.Write(".bashrc", `eval "$(aw gen bash)"; PS1='prompt$((++prompts)) '`)
	ssh := home.StartSSH()
	kitty := home.StartKitty()
	s := remoteShell{kitty, home, ssh, kitty.NewTab("far", termtest.Need(t, "bash"))}
	s.WaitForText(s.pane, "prompt1")
	return s
}

// logIn runs a program at the far end.
func (s remoteShell) logIn(argv ...string) {
	s.Type(s.pane, s.home.WriteScript("login", s.ssh(argv...))+"\n")
}

// hangUp types ssh's own escape, which drops the connection with no word to the far end.
func (s remoteShell) hangUp() { s.Type(s.pane, "\r~.") }

func (s remoteShell) wantNoAlarm(t *testing.T) {
	t.Helper()
	s.WaitForText(s.pane, "prompt2")
	keeps(t, s.Kitty, "| far")
	if notices := s.home.Read("notices"); notices != "" {
		t.Errorf("notified of %q", notices)
	}
}

func TestAnSSHThatDropsIsToldAndAWrapperThatLeavesIsNot(t *testing.T) {
	agent := []string{"aw", "wrap", "--name", "api", "sh", "-c", "aw state working; exec cat"}
	t.Run("drops", func(t *testing.T) {
		s := startRemoteShell(t)
		s.logIn(agent...)
		s.WaitForBar("⠋ far")
		s.hangUp()
		s.WaitForBar("✗ far")
		waitForFile(t, s.home, "notices", "lost the connection to api")
	})
	t.Run("leaves", func(t *testing.T) {
		s := startRemoteShell(t)
		s.logIn(agent...)
		s.WaitForBar("⠋ far")
		s.Type(s.pane, "\x03")
		s.wantNoAlarm(t)
	})
}

func TestATmuxThatIsCutOffIsToldAndOneThatDetachesIsNot(t *testing.T) {
	attach := func(t *testing.T) (remoteShell, *termtest.Tmux) {
		s := startRemoteShell(t)
		tmux := s.home.StartTmux(termtest.Need(t, "tmux"), "")
		s.logIn(tmux.Argv("attach")...)
		tmux.WaitForFormat("main", "#{session_attached}", "1")
		tmux.Shell(tmux.NewWindow(), `aw var aw_info '{"state":"working","agent":"claude"}' aw_state working`)
		s.WaitForBar("⠋ far")
		return s, tmux
	}
	t.Run("cut off", func(t *testing.T) {
		s, _ := attach(t)
		s.hangUp()
		s.WaitForBar("✗ far")
		waitForFile(t, s.home, "notices", "lost the connection to claude")
	})
	t.Run("detaches", func(t *testing.T) {
		s, tmux := attach(t)
		tmux.Do("detach-client", "-s", "main")
		s.wantNoAlarm(t)
	})
}
