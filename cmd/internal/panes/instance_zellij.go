package panes

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	zellijWithin = 5 * time.Second
	// zellijTries allows for a command that succeeds without an answer, as one may while another runs.
	zellijTries = 4
)

type zellijSession string

func zellij(ctx context.Context, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, zellijWithin)
	defer cancel()
	out, err := exec.CommandContext(ctx, "zellij", args...).Output()
	failure, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case !failed:
		return string(out), err
	case ctx.Err() != nil:
		return "", errors.New("it does not answer")
	case strings.Contains(string(failure.Stderr), "wasn't expected"), strings.Contains(string(failure.Stderr), "unexpected argument"),
		strings.Contains(string(failure.Stderr), "wasn't recognized"):
		return "", errors.New("this Zellij is too old for that; upgrade it to 0.45 or later")
	}
	return "", errors.New(label(cmp.Or(string(failure.Stderr), err.Error())))
}

func zellijSessions() (sessions []Instance) {
	out, _ := zellij(context.Background(), "list-sessions", "--no-formatting") // It fails if there is none.
	for line := range strings.Lines(out) {
		if name, about, found := strings.Cut(line, " [Created "); found && !strings.Contains(about, "EXITED") {
			sessions = append(sessions, zellijSession(name))
		}
	}
	return sessions
}

func (z zellijSession) Name() string { return "zellij@" + string(z) }

func (z zellijSession) action(ctx context.Context, args ...string) (string, error) {
	return zellij(ctx, append([]string{"--session=" + string(z), "action"}, args...)...)
}

func (z zellijSession) query(ctx context.Context, args ...string) (out string, err error) {
	for try := 0; try < zellijTries && err == nil && out == ""; try++ {
		out, err = z.action(ctx, args...)
	}
	return out, err
}

type zellijPane struct {
	ID       int    `json:"id"`
	IsPlugin bool   `json:"is_plugin"`
	Title    string `json:"title"`
	Tab      int    `json:"tab_position"`
	Rows     int    `json:"pane_content_rows"`
}

func (z zellijSession) list(ctx context.Context) (all []zellijPane, err error) {
	out, err := z.query(ctx, "list-panes", "--json")
	if err == nil {
		err = json.Unmarshal([]byte(out), &all)
	}
	return slices.DeleteFunc(all, func(p zellijPane) bool { return p.IsPlugin }), err
}

func (z zellijSession) Panes(ctx context.Context) (all []Listed, err error) {
	panes, err := z.list(ctx)
	for _, p := range panes {
		all = append(all, Listed{strconv.Itoa(p.ID), fmt.Sprintf("%s:%d", z, p.Tab+1), p.Title})
	}
	return all, err
}

func (z zellijSession) read(ctx context.Context, pane string, above int) (string, error) {
	panes, err := z.list(ctx)
	i := slices.IndexFunc(panes, func(p zellijPane) bool { return strconv.Itoa(p.ID) == pane })
	if i < 0 {
		return "", cmp.Or(err, errors.New("there is no such pane"))
	}
	if above == 0 {
		return z.query(ctx, "dump-screen", "--pane-id", pane)
	}
	out, err := z.query(ctx, "dump-screen", "--pane-id", pane, "--full")
	lines := slices.Collect(strings.Lines(out))
	return strings.Join(lines[max(len(lines)-panes[i].Rows-above, 0):], ""), err
}

// open leaves it to Zellij to find the caller's pane, by the environment.
func (z zellijSession) open(ctx context.Context, _ string, split bool, argv []string) error {
	verb := "new-tab"
	if split {
		verb = "new-pane"
	}
	_, err := z.action(ctx, append([]string{verb, "--no-focus", "--close-on-exit", "--"}, argv...)...)
	return err
}
