package deck

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"aw/emit"
	"aw/wrap"
)

// How long the glue has before the terminal's own command is tried, how long it has in all, and how long that command has.
const (
	glueHeadStart = 300 * time.Millisecond
	glueLimit     = 2 * time.Second
	commandLimit  = 3 * time.Second
)

// Focus goes to an agent's pane and marks it seen. A remark says what is left for the user to do.
func Focus(agent wrap.Agent) (remark string, err error) {
	all, tmuxErr := tmuxPlaces([]wrap.Agent{agent})
	places := all[agent.PID]
	if len(places) > 0 {
		remark, err = focusInTmux(agent, places)
	} else if err = focusInTerminal(agent); err != nil && tmuxErr != nil {
		err = tmuxErr
	}
	if err != nil {
		return "", fmt.Errorf("cannot go to %s: %w", agent.Name, err)
	}
	if !agent.Shown().Spec().UntilSeen {
		return remark, nil
	}
	if len(places) > 0 {
		err = places[0].tellSeen(agent.Episode)
	}
	return remark, errors.Join(err, agent.MarkSeen())
}

// focusInTerminal asks the glue first: it needs no remote control, and it knows the pane where variables may be stale.
func focusInTerminal(agent wrap.Agent) error {
	if err := agent.RequestFocus(); err != nil {
		return err
	}
	if glueAnswers(glueHeadStart) {
		return nil
	}
	cure := "aw focus works in WezTerm and kitty after aw install, and in tmux"
	for _, command := range focusCommands(agent.Place) {
		err := command.run()
		if err == nil {
			return nil
		}
		cure = fmt.Sprintf("%v; %s", err, cure)
	}
	if glueAnswers(glueLimit - glueHeadStart) {
		return nil
	}
	return fmt.Errorf("its terminal did not answer (%s)", cure)
}

func glueAnswers(limit time.Duration) bool {
	for deadline := time.Now().Add(limit); focusPending(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// focusPending says that the request's token is still there: the glue deletes it as it answers.
func focusPending() bool {
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) {
		state = filepath.Join(os.Getenv("HOME"), ".local", "state")
	}
	_, err := os.Stat(filepath.Join(state, "aw", "focus"))
	return err == nil
}

// command is a terminal's own way to focus a pane.
type command struct {
	argv, env []string
}

func focusCommands(place map[string]string) []command {
	var commands []command
	if socket, id := place["KITTY_LISTEN_ON"], place["KITTY_WINDOW_ID"]; socket != "" && id != "" {
		commands = append(commands, command{argv: []string{"kitten", "@", "--to", socket, "focus-window", "--match", "id:" + id}})
	}
	if id := place["WEZTERM_PANE"]; id != "" {
		wezterm := command{argv: []string{"wezterm", "cli", "--no-auto-start", "activate-pane", "--pane-id", id}}
		if socket := place["WEZTERM_UNIX_SOCKET"]; socket != "" {
			wezterm.env = []string{"WEZTERM_UNIX_SOCKET=" + socket}
		}
		commands = append(commands, wezterm)
	}
	return commands
}

func (c command) run() error {
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, c.argv[0], c.argv[1:]...)
	cmd.Env, cmd.WaitDelay = append(os.Environ(), c.env...), time.Second
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %s", c.argv[0], emit.Line(string(out)+" "+err.Error(), maxText))
	}
	return nil
}
