//go:build wezterm

package wezterm

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

const spinner = `[\x{2800}-\x{28ff}]`

// wantTurning looks at the pixels too: a title that WezTerm was given may still not be painted.
func wantTurning(p pane) {
	p.w.t.Helper()
	p.wantTitle(spinner)
	titles, pictures := map[string]bool{}, map[string]bool{}
	p.w.poll(func() (any, bool) {
		titles[p.title()] = true
		pictures[p.w.must("import", "-silent", "-window", "root", "-crop", "1000x25+0+0", "ppm:-")] = true
		return titles, len(titles) >= 4 && len(pictures) >= 4
	})
}

// wantAtRest waits until aw has no timer, and nothing wakes its code while WezTerm answers a command.
func wantAtRest(w *terminal) {
	w.t.Helper()
	w.poll(func() (any, bool) {
		before, timers := len(w.Read("probe/wakes")), w.Read("probe/timers")
		w.list()
		wakes := len(w.Read("probe/wakes")) - before
		return fmt.Sprintf("%d wakes, and %q timers", wakes, timers), wakes == 0 && timers == "0"
	})
}

func TestEveryStateIsDrawn(t *testing.T) {
	p := start(t).hiddenTab()
	for _, step := range [][3]string{
		{"running", "cargo", "▶ cargo"}, {"aw_state", "limited", "↻"}, {"aw_state", "blocked", "◆"}, {"aw_state", "error", "✗"},
		{"aw_state", "working", spinner}, {"aw_state", "done", "●"}, {"aw_state", "idle", "○"}, {"aw_state", "unknown", "·"},
		{"aw_state", "", "▶ cargo"}, {"attention", "1", "●"}, {"spinner", "%", "%"},
	} {
		p.set(step[0], step[1])
		p.wantTitle("^2: " + step[2] + " cat$")
	}
	p.print(setVar("running", "") + setVar("attention", "0") + setVar("spinner", ""))
	p.wantTitle(`^\(default\)$`)
}

func TestRollUpCountsPanesBehindAZoom(t *testing.T) {
	w := start(t)
	behind := w.first()
	front := behind.split()
	front.cli("zoom-pane", "--zoom")
	front.announce(emit.Info{State: "idle", Agent: "pi"})
	front.wantTitle("^1: ○ ")
	behind.announce(emit.Info{State: "error", Agent: "codex"})
	front.keepsTitle(`^1: ✗ \[\w\w✗ \w\w○\] `)

	w.Press("ctrl+alt+y")
	behind.wantKeys()
	front.wantTitle(`^1: ○ \[`)
	front.set("aw_state", "waiting")
	front.wantTitle("^1: ◆")
	front.cli("kill-pane")
	behind.wantTitle("^1: ○ cat")
}

func TestSpinnerTurnsWithNoInputThenAllRests(t *testing.T) {
	w := start(t)
	p := w.hiddenTab()
	w.Blur()
	p.set("aw_state", "working")
	wantTurning(p)
	p.set("aw_state", "done")
	p.wantTitle("●")
	wantAtRest(w)
}

func TestCountdownMovesWithNoInput(t *testing.T) {
	w := start(t)
	long, short := w.hiddenTab(), w.hiddenTab()
	short.announce(emit.Info{State: "limited", Until: time.Now().Unix() + 3})
	short.wantTitle("●")
	// It is drawn as 12m first.
	long.announce(emit.Info{State: "limited", Until: time.Now().Unix() + 11*60 + 4})
	long.wantTitle("↻11m")
}

func TestWrappedPaneHasTheAgentsName(t *testing.T) {
	start(t).newTab("--", "aw", "wrap", "--name", "scribe", "sh", "-c", "echo ready; exec cat").wantTitle("^2: [○◌] (scribe|sh)$")
}

func TestOwnTabBarCanAskForTheGlyph(t *testing.T) {
	w := newTerminal(t)
	w.Write(".config/aw/config.toml", "[tabs]\nenabled = false\n")
	w.Write(dotfile, plainConfig(t, `wezterm.on('format-tab-title', function(tab) return '<' .. require('aw').glyph(tab) .. '>' end)`))
	w.setUp(installLine)
	w.launch("start")
	w.first().wantTitle("^<>$")
	w.first().set("aw_state", "working")
	wantTurning(w.first())
	w.first().wantTitle("^<" + spinner + ">$")
}

func TestOwnTitleKeepsItsEdgesAndGetsNothingTwice(t *testing.T) {
	w := newTerminal(t)
	w.Write(dotfile, plainConfig(t, fixture(t, "own_title.lua")))
	w.setUp(installLine)
	w.launch("start")
	p := w.hiddenTab()
	p.print("\x1b]2;documentation\a" + setVar("running", "sleep"))
	p.wantTitle("^\ue0b6▶ 2 documentat\ue0b4$")
	p.print("\x1b]2;api\a" + setVar("running", "") + setVar("attention", "1"))
	p.wantTitle("^\ue0b62 api!\ue0b4$")
	p.print("\x1b]2;[ ! ] api\a" + setVar("attention", "") + setVar("aw_state", "waiting"))
	p.wantTitle("^\ue0b6◆ 2 api\ue0b4$")
}

// BenchmarkSpinner gives the cost of the default spinner in a window with the focus, and in one without.
func BenchmarkSpinner(b *testing.B) {
	w := newTerminal(b)
	w.Write(dotfile, plainConfig(b))
	w.must("sh", "-c", appendLine)
	w.launch("start")
	tty := w.hiddenTab().openTTY()
	defer tty.Close()
	for b.Loop() {
		w.Focus(w.windows()[0])
		b.ReportMetric(termtest.SpinnerCost(b, w.gui.Process.Pid, tty), "x-focused")
		w.Blur()
		b.ReportMetric(termtest.SpinnerCost(b, w.gui.Process.Pid, tty), "x-unfocused")
	}
}

func TestGarbageHarmsNoOtherTab(t *testing.T) {
	w := start(t)
	good, bad := w.hiddenTab(), w.hiddenTab()
	good.set("aw_state", "waiting")
	for _, garbage := range []string{
		"\x00\x1b[31m\n", "\xff\xfe", "null", "[1,[2]]", `"text"`, strings.Repeat("[", 9000), strings.Repeat("é", 40000),
		`{"state":"done","name":7,"since":"x","until":1e308,"worked":18446744073709551615,"panes":{"1":2}}`,
		`{"state":"done","episode":"\u0000\ud800","panes":[null,1,{"state":"error","id":{}}]}`,
		`{"state":"done","name":null,"background":-1,"cwd":["/"],"panes":[]}`,
	} {
		for _, name := range []string{"running", "attention", "spinner", "aw_focus", "aw_state", "aw_info"} {
			bad.set(name, garbage)
		}
		bad.set("aw_state", "done")
	}
	bad.print(setVar("spinner", "") + setVar("aw_state", "") + setVar("running", "\x1b[7m\u202ea\nb"))
	bad.wantTitle(`^3: ▶ \[7ma b cat$`)
	good.wantTitle("^2: ◆ cat$")
	w.first().wantKeys()
}
