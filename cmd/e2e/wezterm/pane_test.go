//go:build wezterm

package wezterm

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"syscall"
	"time"

	"aw/emit"
)

// pane is a row of `wezterm cli list`.
type pane struct {
	w        *terminal
	ID       int    `json:"pane_id"`
	Tab      int    `json:"tab_id"`
	TTY      string `json:"tty_name"`
	IsActive bool   `json:"is_active"`
	IsZoomed bool   `json:"is_zoomed"`
	Size     struct{ Cols int }
}

func cliCommand(args ...string) []string {
	return append([]string{"wezterm", "--skip-config", "cli", "--no-auto-start"}, args...)
}

func (w *terminal) cli(args ...string) string {
	w.t.Helper()
	return w.must(cliCommand(args...)...)
}

// list is empty while WezTerm does not answer.
func (w *terminal) list() []pane {
	var panes []pane
	_ = json.Unmarshal([]byte(w.Run(cliCommand("list", "--format", "json")...).Stdout), &panes)
	for i := range panes {
		panes[i].w = w
	}
	slices.SortFunc(panes, func(a, b pane) int { return a.ID - b.ID })
	return panes
}

func (w *terminal) first() pane { return w.list()[0] }

func (w *terminal) pane(id string) pane {
	w.t.Helper()
	for _, p := range w.list() {
		if p.id() == id {
			return p
		}
	}
	w.t.Fatalf("no pane %s", id)
	return pane{}
}

// newTab opens a tab, which takes the focus.
func (w *terminal) newTab(args ...string) pane {
	w.t.Helper()
	return w.pane(w.cli(append([]string{"spawn", "--pane-id", w.first().id()}, args...)...))
}

// hiddenTab opens a tab and goes back to the first.
func (w *terminal) hiddenTab(args ...string) pane {
	w.t.Helper()
	p := w.newTab(args...)
	w.first().activate()
	return p
}

func (p pane) id() string { return strconv.Itoa(p.ID) }

func (p pane) cli(verb string, args ...string) string {
	p.w.t.Helper()
	return p.w.cli(append([]string{verb, "--pane-id", p.id()}, args...)...)
}

func (p pane) split() pane { return p.w.pane(p.cli("split-pane", "--right")) }

func (p pane) activate() { p.cli("activate-pane") }

func (p pane) openTTY() *os.File {
	p.w.t.Helper()
	tty, err := os.OpenFile(p.TTY, os.O_WRONLY|syscall.O_NOCTTY, 0)
	if err != nil {
		p.w.t.Fatal(err)
	}
	return tty
}

// print writes to the pane's terminal, as its own program would.
func (p pane) print(text string) {
	p.w.t.Helper()
	tty := p.openTTY()
	defer tty.Close()
	if _, err := tty.WriteString(text); err != nil {
		p.w.t.Fatal(err)
	}
}

func setVar(name, value string) string {
	return "\x1b]1337;SetUserVar=" + name + "=" + base64.StdEncoding.EncodeToString([]byte(value)) + "\a"
}

func (p pane) set(name, value string) { p.print(setVar(name, value)) }

func (p pane) announce(info emit.Info) {
	detail, _ := json.Marshal(info)
	p.print(setVar("aw_info", string(detail)) + setVar("aw_state", string(info.State)))
}

// title is what the handler last gave WezTerm for the pane's tab, or "(default)" for nothing.
func (p pane) title() string {
	return regexp.MustCompile(`\x1b[\[(][0-9:;]*[A-Za-z]`).ReplaceAllString(p.w.Read(fmt.Sprint("probe/tab-", p.Tab)), "")
}

func (p pane) wantTitle(pattern string) {
	p.w.t.Helper()
	p.w.poll(func() (any, bool) { return p.title(), regexp.MustCompile(pattern).MatchString(p.title()) })
}

// keepsTitle watches for longer than the delay after which a pane counts as seen.
func (p pane) keepsTitle(pattern string) {
	p.w.t.Helper()
	p.wantTitle(pattern)
	for range 30 {
		if time.Sleep(50 * time.Millisecond); !regexp.MustCompile(pattern).MatchString(p.title()) {
			p.w.t.Fatalf("the title went from %q to %q", pattern, p.title())
		}
	}
}

func (p pane) wantText(pattern string) {
	p.w.t.Helper()
	p.w.poll(func() (any, bool) {
		text := p.w.Run(cliCommand("get-text", "--pane-id", p.id())...).Stdout
		return text, regexp.MustCompile(pattern).MatchString(text)
	})
}

// wantKeys types until the pane echoes it, which shows that its workspace, window, tab and split all have the focus.
func (p pane) wantKeys() {
	p.w.t.Helper()
	p.print("\x1b[2J\x1b[H")
	p.w.poll(func() (any, bool) {
		text := p.cli("get-text")
		return text, text == ""
	})
	p.w.poll(func() (any, bool) {
		p.w.Press("z")
		return "no keys in pane " + p.id(), p.cli("get-text") != ""
	})
}
