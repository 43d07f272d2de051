//go:build wezterm

package wezterm

import (
	"os"
	"path/filepath"
	"testing"
)

// withServer has a mux server with one tab, and no GUI yet.
func withServer(t *testing.T) *terminal {
	w := newTerminal(t)
	w.Write(dotfile, plainConfig(t))
	w.setUp(appendLine)
	server := w.Command("wezterm-mux-server")
	server.Stderr = w.logTo("log")
	w.background(server)
	w.detach()
	w.poll(func() (any, bool) { return w.Read("log"), len(w.list()) > 0 })
	return w
}

// attach starts a GUI on the server's panes and returns them, with the ttys that only the server knows.
func (w *terminal) attach() []pane {
	remote := w.list()
	w.launch("connect", "kept")
	w.poll(func() (any, bool) { return w.list(), len(w.list()) == len(remote) })
	panes := w.list()
	for i := range panes {
		panes[i].TTY = remote[i].TTY
	}
	return panes
}

// detach ends any GUI. Commands then go to the server.
func (w *terminal) detach() {
	if w.stop != nil {
		w.stop()
	}
	titles, _ := filepath.Glob(w.Path("probe/tab-*"))
	for _, file := range titles {
		os.Remove(file)
	}
	w.Env = append(w.Env, "WEZTERM_UNIX_SOCKET="+w.Path("wezterm/sock"))
}

func TestSpinnerInAMuxDomainTurnsThenAllRests(t *testing.T) {
	w := withServer(t)
	p := w.attach()[0]
	p.set("aw_state", "working")
	wantTurning(p)
	p.set("aw_state", "done")
	p.wantTitle("○")
	wantAtRest(w)
}

func TestWrappedAgentsComeBackAfterReattaching(t *testing.T) {
	w := withServer(t)
	w.hiddenTab("--", "aw", "wrap", "--name", "kept", "sh", "-c", "read -r _; aw state waiting; exec cat")
	agent := w.attach()[1]
	agent.cli("send-text", "--no-paste", "\n")
	agent.wantTitle("◆")
	w.waitForFile("notices", "kept")
	notices := w.Read("notices")

	w.detach()
	agent = w.attach()[1]
	agent.keepsTitle("◆")
	if w.Read("notices") != notices {
		t.Errorf("notified again: %q", w.Read("notices"))
	}
}
