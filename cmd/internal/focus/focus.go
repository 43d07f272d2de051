// Package focus brings a pane to the front: in tmux, in its terminal, and on the desktop.
package focus

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"aw/cmd/internal/setup"
	"aw/emit"
	"aw/wrap"
)

const (
	// glueHeadStart is how long the glue has before something else is tried.
	glueHeadStart = 300 * time.Millisecond
	// glueLimit is how long the glue has in all, to answer and then to get the focus for its window.
	glueLimit = 2 * time.Second
	// commandLimit is how long a terminal's or the desktop's own command may take.
	commandLimit = 3 * time.Second
	// maxText is how many characters of such a command's complaint are passed on.
	maxText = 1000
)

var errWindowRefused = errors.New("the desktop did not bring its window to the front; switch to that window yourself")

// Agent goes to an agent's pane and marks it seen. It fails if the pane has not come to the front.
func Agent(agent wrap.Agent) error {
	_ = os.Remove(takenFile()) // An earlier request may have been refused.
	server, pane := emit.TmuxOf(agent.Place["TMUX"]), agent.Place["TMUX_PANE"]
	var sessions map[string]string
	var tmuxErr, err error
	if server != nil {
		sessions, tmuxErr = server.Sessions()
	}
	// Only a pane that shows something counts, because a terminal that was started from tmux inherits its variables.
	_, inTmux := sessions[pane]
	if inTmux {
		err = focusInTmux(server, pane, agent.RequestFocus)
	} else if err = focusInTerminal(agent); err != nil {
		err = cmp.Or(tmuxErr, err)
	}
	if err != nil {
		return fmt.Errorf("cannot go to %s: %w", agent.Name, err)
	}
	reading := agent.Record().Read(time.Now())
	if !reading.State.Spec().UntilSeen {
		return nil
	}
	if inTmux {
		_, err = server.Hook("seen", pane+" "+reading.Episode)
	}
	return errors.Join(err, agent.MarkSeen())
}

// TmuxPane goes to a pane of tmux, which need not have a wrapper.
func TmuxPane(server *emit.Tmux, pane string) error {
	return focusInTmux(server, pane, func() error {
		token, err := Request()
		if err == nil {
			_, err = server.Hook("raise", pane+" "+token)
		}
		return err
	})
}

// Request returns a token that the glue will believe once, as the value of aw_focus.
func Request() (token string, err error) {
	_ = os.Remove(takenFile())
	dir, err := emit.MakeStateDir()
	if err != nil {
		return "", err
	}
	token = rand.Text()
	return token, os.WriteFile(filepath.Join(dir, "focus"), []byte(token), 0o600)
}

// focusInTmux takes a client to the pane, and then has request ask that client's terminal to come to the front.
func focusInTmux(server *emit.Tmux, pane string, request func() error) error {
	client, err := server.Focus(pane)
	// Every client that shows the pane would get the request, and the wrong tab might answer.
	if err != nil || client.Own && client.Shared {
		return err
	}
	if err := request(); err != nil || client.Own && client.Focused {
		return err
	}
	// With no glue, all that is known of the terminal is what it has told tmux.
	var tabErr error
	if !waitFor(glueHeadStart, glueAnswered) && !client.Focused && !waitFor(glueLimit, glueAnswered) {
		tabErr = errors.New("tmux shows it, but that tmux is in a tab or window that aw cannot reach; switch to it yourself")
	}
	return Raise(client.PID, tabErr)
}

func focusInTerminal(agent wrap.Agent) error {
	if err := agent.RequestFocus(); err != nil {
		return err
	}
	if emit.Place(agent.Place).IsKnown() {
		// A terminal that the wrapper took for one without glue may have some all the same.
		if err := focusWithoutGlue(agent); err == nil || !waitFor(glueHeadStart, glueAnswered) {
			return err
		}
	}
	return Raise(agent.PID, selectTab(agent))
}

// selectTab gives the glue a head start: it needs no remote control, and it knows the pane where variables may be stale.
func selectTab(agent wrap.Agent) error {
	if waitFor(glueHeadStart, glueAnswered) {
		return nil
	}
	cure := "aw focus works in WezTerm and kitty after aw install, and in tmux"
	for _, host := range setup.Hosts() {
		if host.Focus == nil {
			continue
		}
		if argv, env := host.Focus(agent.Place); argv != nil {
			_, err := run(argv, env)
			if err == nil {
				return nil
			}
			cure = fmt.Sprintf("%v; %s", err, cure)
		}
	}
	if waitFor(glueLimit-glueHeadStart, glueAnswered) {
		return nil
	}
	return fmt.Errorf("its terminal did not answer (%s)", cure)
}

// Raise sees to it that the window in which a process runs has the focus, which Wayland does not let a
// terminal take. tabErr says why the process's tab could not be selected in that window, or is nil.
func Raise(pid int, tabErr error) error {
	if windows, hasTabs := swayWindows(pid); len(windows) > 0 && (tabErr == nil || !hasTabs) {
		return raiseInSway(windows)
	}
	if tabErr == nil && !waitFor(glueLimit, windowArrived) {
		return errWindowRefused
	}
	return tabErr
}

func glueAnswered() bool { return !wrap.FocusPending() }

// takenFile is where the glue keeps a request from when it has selected the tab until the tab's window has the focus.
func takenFile() string {
	dir, err := emit.StateDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "focus-taken")
}

// windowArrived says that no glue is waiting for its window to get the focus.
func windowArrived() bool {
	_, err := os.Stat(takenFile())
	return err != nil
}

func waitFor(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// run returns what a command prints. env is added to its environment.
func run(argv, env []string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), env...), time.Second
	out, err := cmd.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%s: %s", argv[0], emit.Line(string(out)+" "+err.Error(), maxText))
	}
	return out, nil
}
