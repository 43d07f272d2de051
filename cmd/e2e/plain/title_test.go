package plain_test

import (
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestTheTitleIsTheGlyphAndTheAgentsOwn(t *testing.T) {
	p := start(t, newHome(t, ""), "")
	p.enter("working", "")
	p.waitForTitle("⠋ bot")
	p.order(`print \033]0;✳ Fix the login form\007rest`)
	p.WaitFor("\x1b]0;✳ Fix the login form\a\x1b]0;⠋ Fix the login form\arest")
	p.enter("waiting", "Run it?")
	p.waitForTitle("◆ Fix the login form")
	out := p.exit()
	if rest := termtest.SetVar.ReplaceAllString(titlePattern.ReplaceAllString(out, ""), ""); !regexp.MustCompile(`^\x1b\[22;0tready \d+\r\nrest\x1b\[23;0t$`).MatchString(rest) {
		t.Errorf("besides titles and variables, an unknown terminal got %q", rest)
	}
}

func TestTheSpinnerTurnsInTheUsersStyle(t *testing.T) {
	home := newHome(t, "")
	home.Write(".config/aw/config.toml", "[tabs]\nspinner_ms = 30\n[glyphs]\nworking = 'A B'\n")
	p := start(t, home, "")
	p.enter("working", "")
	p.WaitFor("\x1b]0;A bot\a\x1b]0;B bot\a")
}

func TestWhereTheWrapperIsNotTheReaderItAddsOnlyVariables(t *testing.T) {
	for name, c := range map[string]struct{ config, env string }{
		"kitty": {"", "TERM=xterm-kitty"}, "WezTerm": {"", "TERM_PROGRAM=WezTerm"}, "a far tmux": {"", "TERM=tmux-256color"},
		"dumb": {"", "TERM=dumb"}, "switched off": {"wrap.show_state = false\n", "TERM_PROGRAM=iTerm.app"},
	} {
		t.Run(name, func(t *testing.T) {
			p := start(t, newHome(t, toFile+c.config, c.env), "")
			p.enter("waiting", "Run it?")
			p.WaitForVar("aw_state", "waiting")
			out := regexp.MustCompile(`\x1bPtmux;.*?\a\x1b\\|\x1b\]7;aw:.*?\[23;0t`).ReplaceAllString(p.exit(), "")
			if rest := termtest.SetVar.ReplaceAllString(out, ""); strings.Contains(rest, "\x1b") || len(p.Sets("aw_reader")) > 0 || p.home.Read("notices") != "" {
				t.Errorf("it wrote %q, and notified %q", rest, p.home.Read("notices"))
			}
		})
	}
}

func TestInTmuxOnlyTmuxNotifies(t *testing.T) {
	home := newHome(t, toFile, "TERM_PROGRAM=iTerm.app")
	tmux := home.StartTmux(termtest.Need(t, "tmux"), "set -g default-terminal xterm-256color")
	a, pane := newAgent(t, home, "bot"), tmux.NewWindow()
	tmux.Type(pane, strings.Join(a.command(), " "))
	a.enter("waiting", "Run it?")
	expect(t, "bot is waiting for you\n", func() string { return home.Read("notices") })
	tmux.WaitForFormat(pane, "#{m:*bot*,#{pane_title}}", "0")
}

func TestATerminalThatOnlyInheritedTmuxsVariableGetsTheTitle(t *testing.T) {
	p := start(t, newHome(t, "", "TMUX=/gone/socket,1,0", "TMUX_PANE=%0", "TERM_PROGRAM=Apple_Terminal"), lastReply)
	p.enter("waiting", "Run it?")
	p.waitForTitle("◆ bot")
}

func TestTheUsersTitleComesBack(t *testing.T) {
	for name, end := range map[string]func(p pane, agent int){
		"after an exit":        func(p pane, _ int) { p.order("run exit 0") },
		"after a crash":        func(_ pane, agent int) { _ = syscall.Kill(-agent, syscall.SIGKILL) },
		"when aw is killed":    func(p pane, _ int) { p.order(`run kill -9 $(ps -o ppid= -p $PPID)`) },
		"when it is suspended": func(p pane, _ int) { p.Type("\x1a") },
	} {
		t.Run(name, func(t *testing.T) {
			home := newHome(t, "", "WT_SESSION=1")
			a := newAgent(t, home, "bot")
			p := pane{a, home.Start(termtest.Need(t, "bash"), "--norc", "-i")}
			p.Type(strings.Join(a.command(), " ") + "\r")
			p.enter("waiting", "Run it?")
			p.order(`print \033[22;0t\033]0;mine\007`)
			p.waitForTitle("◆ mine")
			agent, _ := strconv.Atoi(regexp.MustCompile(`ready (\d+)`).FindStringSubmatch(p.Output())[1])
			end(p, agent)
			p.WaitFor(osc("9;4;0;0") + restoreTitle + "\x1b[23;0t")
			if strings.Contains(name, "suspended") {
				p.Type("fg\r")
				p.waitForTitle("◆ mine")
				expect(t, "3", func() string { return strconv.Itoa(strings.Count(p.Output(), "\x1b[22;0t")) })
			}
		})
	}
}
