package tmux_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/testdata/glue/cases"
)

const (
	tabSeparator = "¦"
	caseConfig   = "set -g status-left ''\nset -g status-right ''\nset -g window-status-separator " + tabSeparator + "\n" +
		"set -g window-status-format sh\nset -g window-status-current-format sh\n"
	// neverMS is a delay of seen that no test outlasts.
	neverMS = "600000"
)

// caseRun plays a case on a real tmux. A tab is a window, and the pane that the user looks at is zoomed.
type caseRun struct {
	scene
	// panes has tmux's id of each of the case's panes.
	panes map[string]string
}

// TestCases plays the table that testdata/glue/README.md describes.
func TestCases(t *testing.T) {
	for _, c := range cases.For(t, "tmux") {
		t.Run(c.Name, func(t *testing.T) {
			run(t, caseConfig, func(s scene) {
				r := caseRun{s, map[string]string{"11": first}}
				for _, tab := range []string{"1", "2", "3", "4"} {
					if tab != "1" {
						r.panes[tab+"1"] = s.NewWindow()
					}
					r.panes[tab+"2"] = s.Split(r.panes[tab+"1"])
				}
				s.reload(c.Options)
				s.Do("set", "-g", "@aw_seen_delay", neverMS)
				for _, step := range c.Steps {
					r.play(step)
				}
			})
		})
	}
}

func (r caseRun) play(step cases.Step) {
	switch args := step.Args; step.Verb {
	case "timer", "notices", "ran", "notes", "awake", "deck":
		// notices_test.go covers tmux's notices, which run on the real clock. Its deck is aw top.
	case "set":
		// No argument can hold a NUL.
		r.Shell(r.panes[args[0]], "aw var "+args[1]+" "+quote(fromNow(strings.ReplaceAll(args[2], "\x00", ""))))
	case "close":
		r.Do("kill-pane", "-t", r.panes[args[0]])
	case "look":
		r.Do("select-window", "-t", r.panes[args[0]], ";", "select-pane", "-t", r.panes[args[0]])
		r.setFocus(focusIn, "1")
	case "blur":
		r.setFocus(focusOut, "0")
	case "wait":
		r.outlastDelay(step)
	case "press":
		r.press(step)
	case "active":
		r.wantClientOn(r.panes[args[0]])
	case "tab", "frame":
		r.wantTab(step)
	case "color":
		glyph := r.Format(r.panes[args[0]+"1"], "#{E:@aw_glyph}")
		if got := regexp.MustCompile(`#[0-9a-f]{6}`).FindString(glyph); got != args[1] {
			r.t.Fatalf("%s: the glyph is %q; want the colour %q", step.Where, glyph, args[1])
		}
	default:
		r.t.Fatalf("%s: tmux cannot play %s", step.Where, step.Verb)
	}
}

// fromNow moves the times near the start of a case to the real time.
func fromNow(value string) string {
	return regexp.MustCompile(`\b(99\d{7}|10\d{8})\b`).ReplaceAllStringFunc(value, func(digits string) string {
		at, _ := strconv.ParseInt(digits, 10, 64)
		return strconv.FormatInt(at-cases.StartUnix+time.Now().Unix(), 10)
	})
}

func (r caseRun) setFocus(report, focused string) {
	r.client.Type(report)
	r.WaitForFormat(first, "#{m:*focused*,#{client_flags}}", focused)
}

// outlastDelay stands for a wait that is longer than the delay of seen: it shortens the delay instead.
func (r caseRun) outlastDelay(step cases.Step) {
	if seconds, _ := strconv.ParseFloat(step.Args[0], 64); seconds < 0.5 {
		r.t.Fatalf("%s: tmux cannot play so short a wait", step.Where)
	}
	r.Do("if", "-F", "-t", "main:", "#{window_zoomed_flag}", "", "resize-pane -Z -t main:")
	r.Do("set", "-g", "@aw_seen_delay", "0", ";", "run-shell", "aw tmux-hook look", ";", "set", "-g", "@aw_seen_delay", neverMS)
}

func (r caseRun) press(step cases.Step) {
	switch step.Args[0] {
	case "alt+ctrl+y":
		before := r.Format("main:", "#{pane_id}")
		r.client.Type(jumpKey)
		termtest.Poll(r.t, func() error {
			if r.Format("main:", "#{pane_id}") == before && !strings.Contains(r.statusLine(), "needs you") {
				return fmt.Errorf("%s: the key did nothing", step.Where)
			}
			return nil
		})
	case "alt+ctrl+u":
		// The key belongs to the outer terminal's glue, which tells tmux the episode that it has from a snapshot.
		here := r.Format("main:", "#{pane_id}")
		termtest.Poll(r.t, func() error {
			for _, p := range r.client.Snapshot().Panes {
				if p.ID == here {
					r.Do("run-shell", "aw tmux-hook unread "+here+" "+p.Episode)
					return nil
				}
			}
			return fmt.Errorf("%s: the snapshot has nothing of %s", step.Where, here)
		})
	case "alt+ctrl+a":
	default:
		r.t.Fatalf("%s: tmux cannot play this key", step.Where)
	}
}

// wantTab asks tmux for the window's format as well as reading the screen, which may not have been redrawn yet.
func (r caseRun) wantTab(step cases.Step) {
	tab, _ := strconv.Atoi(step.Args[0])
	termtest.Poll(r.t, func() error {
		format := r.Format("main:"+strconv.Itoa(tab-1), "#{T:window-status-format}")
		format = regexp.MustCompile(`#(#)|#\[[^]]*\]`).ReplaceAllString(format, "$1")
		status := strings.TrimRight(r.statusLine(), " ")
		if tabs := strings.Split(status, tabSeparator); format != step.Args[1] || len(tabs) < tab || tabs[tab-1] != step.Args[1] {
			return fmt.Errorf("%s: want %q; the format gives %q, and the status line is %q", step.Where, step.Args[1], format, status)
		}
		return nil
	})
}
