package panes

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// Instance is one running host: a tmux server, a kitty, a WezTerm, or a session of Zellij.
type Instance interface {
	// Name tells it from others of its kind, as in tmux@default.
	Name() string
	// Panes lists them all, with a record or without.
	Panes(ctx context.Context) ([]Listed, error)
	// read returns a pane's text, behind some of the lines that have scrolled off it.
	read(ctx context.Context, pane string, above int) (string, error)
	// open runs a program in a new tab, or in a split of a pane, and leaves the focus where it is.
	open(ctx context.Context, beside string, split bool, argv []string) error
}

// Listed is a pane as aw list --panes shows it.
type Listed struct {
	ID string `json:"pane"`
	// Where names its tab, and Title is the pane's title or its program.
	Where string `json:"where"`
	Title string `json:"title"`
}

// Ref names a pane of an instance.
type Ref struct {
	Instance
	Pane string
}

// ID is the pane's id in its long form, which names the instance.
func (r Ref) ID() string { return r.Name() + ":" + r.Pane }

// Read returns the pane's text, with no control characters but those that lay it out.
func (r Ref) Read(ctx context.Context, above int) (string, error) {
	text, err := r.read(ctx, r.Pane, above)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", r.ID(), err)
	}
	return Tidy(text), nil
}

// Tidy drops control characters, and the blanks at the ends of the lines and of the text.
func Tidy(text string) string {
	var out strings.Builder
	for line := range strings.Lines(strings.TrimRightFunc(text, unicode.IsSpace)) {
		out.WriteString(strings.TrimRight(strings.Map(func(r rune) rune {
			if unicode.IsControl(r) && r != '\t' {
				return -1
			}
			return r
		}, line), " ") + "\n")
	}
	return out.String()
}

// Open runs a program in a new tab, or in a split of this pane. It does not take the focus.
func (r Ref) Open(ctx context.Context, split bool, argv []string) error {
	return r.open(ctx, r.Pane, split, argv)
}

// kinds has the running instances of each kind of host.
var kinds = map[string]func() []Instance{
	"tmux":    tmuxServers,
	"zellij":  zellijSessions,
	"kitty":   func() []Instance { return runningTerminals("kitty") },
	"wezterm": func() []Instance { return runningTerminals("wezterm") },
}

// IsKind says that a word names a kind of host.
func IsKind(word string) bool { return kinds[word] != nil }

func kindOf(name string) string {
	kind, _, _ := strings.Cut(name, "@")
	return kind
}

// ErrNoHost says that a process runs in none of the hosts.
var ErrNoHost = errors.New("this is no pane of tmux, Zellij, kitty or WezTerm")

// In returns the innermost pane that an environment's variables name.
func In(env map[string]string) (Ref, error) {
	switch {
	case env["TMUX"] != "":
		return Ref{tmuxServer(env["TMUX"]), env["TMUX_PANE"]}, nil
	case env["ZELLIJ_SESSION_NAME"] != "":
		return Ref{zellijSession(env["ZELLIJ_SESSION_NAME"]), env["ZELLIJ_PANE_ID"]}, nil
	case env["WEZTERM_PANE"] != "" && (env["KITTY_WINDOW_ID"] == "" || env["TERM_PROGRAM"] == "WezTerm"):
		pid, _ := strings.CutPrefix(filepath.Base(env["WEZTERM_UNIX_SOCKET"]), "gui-sock-")
		return inTerminal("wezterm", pid, env["WEZTERM_PANE"])
	case env["KITTY_WINDOW_ID"] != "":
		return inTerminal("kitty", env["KITTY_PID"], env["KITTY_WINDOW_ID"])
	}
	return Ref{}, ErrNoHost
}

func inTerminal(kind, pid, pane string) (Ref, error) {
	running := kinds[kind]()
	if i := slices.IndexFunc(running, func(t Instance) bool { return t.Name() == kind+"@"+pid }); i >= 0 {
		return Ref{running[i], pane}, nil
	}
	return Ref{}, fmt.Errorf("aw's glue does not run in this %s; run aw install %[1]s, or use tmux", kind)
}

// Locate finds the pane of an id such as tmux:%3 or kitty@4242:5. A bare %3 or 5 is in the host that env names.
func Locate(id string, env map[string]string) (Ref, error) {
	cut := strings.LastIndexByte(id, ':')
	name, pane := id[:max(cut, 0)], strings.TrimPrefix(id[cut+1:], "%")
	if pane == "" || strings.Trim(pane, "0123456789") != "" || cut >= 0 && !IsKind(kindOf(name)) {
		return Ref{}, fmt.Errorf("%q is no pane's id; aw list --panes gives them, such as tmux:%%3 or kitty:5", id)
	}
	here, err := In(env)
	switch {
	case cut < 0 && err != nil:
		return Ref{}, fmt.Errorf("%w; give a whole id from aw list --panes", err)
	case cut >= 0 && (err != nil || name != here.Name() && name != kindOf(here.Name())):
		if here.Instance, err = instanceNamed(name); err != nil {
			return Ref{}, err
		}
	}
	if here.Pane = pane; kindOf(here.Name()) == "tmux" {
		here.Pane = "%" + pane
	}
	return here, nil
}

func instanceNamed(name string) (Instance, error) {
	kind := kindOf(name)
	found := slices.DeleteFunc(kinds[kind](), func(i Instance) bool { return name != kind && name != i.Name() })
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return nil, fmt.Errorf("more than one %s runs; give the whole id from aw list --panes", kind)
	case kind == "kitty", kind == "wezterm":
		return nil, fmt.Errorf("no %s runs with aw's glue; run aw install %s", name, kind)
	}
	return nil, fmt.Errorf("no %s runs", name)
}

// All lists every pane of this machine's hosts. If one does not answer, the error names it, and the others are still listed.
func All(ctx context.Context) (all []Listed, trouble error) {
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		running := kinds[kind]()
		for _, instance := range running {
			listed, err := instance.Panes(ctx)
			if err != nil {
				trouble = errors.Join(trouble, fmt.Errorf("%s: %w", instance.Name(), err))
			}
			name := kind
			if len(running) > 1 {
				name = instance.Name()
			}
			for _, l := range listed {
				all = append(all, Listed{name + ":" + label(l.ID), kind + " " + label(l.Where), label(l.Title)})
			}
		}
	}
	return all, trouble
}
