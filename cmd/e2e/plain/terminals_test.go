package plain_test

import (
	"fmt"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// Each terminal is played by a PTY. What it must get was taken from its source; docs/terminals.md says which.
func TestWhatEachTerminalGets(t *testing.T) {
	const where = " · in {home}"
	for name, c := range map[string]struct {
		env, replies           string
		working, waiting, exit []string
		never                  []string
	}{
		"iTerm2": {
			env: "TERM_PROGRAM=iTerm.app", replies: lastReply,
			working: []string{osc("21337;status=working;indicator=#3b9cf5;status-color=#3b9cf5;detail=")},
			waiting: []string{
				osc(`21337;status=waiting;indicator=#f5a30a;status-color=#f5a30a;detail=a\; b`), osc("1337;SetColors=tab=f5a30a"),
				osc("9;bot is waiting for you: a\u037e b" + where),
			},
			exit:  []string{osc("1337;SetColors=tab=default"), osc("21337;status=;indicator=;status-color=;detail=")},
			never: []string{"]7501;state", "]9;4", "]777"},
		},
		"Ghostty that takes OSC 7501": {
			env: "TERM=xterm-ghostty", replies: osc("7501;?") + lastReply,
			working: []string{osc("7501;state=working:app=claude")},
			waiting: []string{osc("7501;state=blocked:app=claude:msg=YTsgYg=="), osc("777;notify;bot is waiting for you;a\u037e b" + where)},
			exit:    []string{osc("7501;state=clear")},
			never:   []string{"]9;", "]21337"},
		},
		"Windows Terminal": {
			env: "WT_SESSION=1", working: []string{osc("9;4;3;0")}, waiting: []string{osc("9;4;4;100") + "\a"}, exit: []string{osc("9;4;0;0")},
			never: []string{"]777", "\x1b[>q"},
		},
		"Warp": {
			env:     "TERM_PROGRAM=WarpTerminal WARP_CLI_AGENT_PROTOCOL_VERSION=1",
			working: []string{osc(`777;notify;warp://cli-agent;{"agent":"claude","cwd":"/tmp/{home}","event":"prompt_submit","v":1}`)},
			waiting: []string{`"event":"question_asked","summary":"a\u003b b","v":1}`},
			never:   []string{"notify;bot", "]9;"},
		},
		"Warp with no agent status": {env: "TERM_PROGRAM=WarpTerminal", waiting: []string{"]777;notify;bot is waiting"}, never: []string{"warp://"}},
		"VS Code": {
			env: "TERM_PROGRAM=vscode", replies: osc("99;i=aw:p=?;p=title,body") + lastReply,
			working: []string{" Claude Code\a"}, waiting: []string{":d=0:e=1:a=focus;Ym90IGlzIHdhaXRpbmcgZm9yIHlvdQ==\x1b\\"}, exit: []string{":p=close;"},
		},
		"a fork of VS Code with no OSC 99": {env: "TERM_PROGRAM=vscode", replies: lastReply, never: []string{"a=focus"}},
		"Terminal.app":                     {env: "TERM_PROGRAM=Apple_Terminal", never: []string{"\x1b\\", "\x1b[>q"}},
		"Konsole across ssh": {
			env: "SSH_TTY=x", replies: "\x1bP>|Konsole 25.04.2\x1b\\" + lastReply, waiting: []string{"]777;notify;bot is waiting", " · on "}, never: []string{"]30;"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			home := newHome(t, "", strings.Fields(c.env)...)
			a := newAgent(t, home, "bot")
			p := pane{a, home.Start(append([]string{"aw", "wrap", "--agent", "claude"}, a.command()[2:]...)...)}
			if c.replies != "" {
				p.WaitFor(lastQuery)
				p.Type(c.replies)
			}
			waitFor := func(sequences []string) {
				for _, sequence := range sequences {
					sequence = strings.NewReplacer("/tmp/{home}", home.Dir, "{home}", home.Dir[strings.LastIndexByte(home.Dir, '/')+1:]).Replace(sequence)
					shows(t, p, sequence)
				}
			}
			p.enter("working", "")
			waitFor(c.working)
			p.enter("waiting", "a; b")
			p.waitForTitle("◆ bot")
			waitFor(c.waiting)
			out := p.exit()
			waitFor(append(c.exit, restoreTitle))
			for _, sequence := range c.never {
				if strings.Contains(out, sequence) {
					t.Errorf("it got %q in %q", sequence, out)
				}
			}
			if p.input() != "" {
				t.Errorf("the agent got %q", p.input())
			}
		})
	}
}

// shows is WaitFor for sequences between which aw may have set a variable.
func shows(t *testing.T, p pane, text string) {
	t.Helper()
	termtest.Poll(t, func() error {
		if out := termtest.SetVar.ReplaceAllString(p.Output(), ""); !strings.Contains(out, text) {
			return fmt.Errorf("no %q in %q", text, out)
		}
		return nil
	})
}

func TestAnAgentThatReportsItsOwnStatusIsNotContradicted(t *testing.T) {
	p := start(t, newHome(t, "", "TERM=xterm-ghostty"), osc("7501;?")+lastReply)
	p.order(`print \033]7501;state=working\007`)
	p.waitForTitle("⠋ bot")
	if _, after, _ := strings.Cut(p.exit(), "7501;state=working\a"); strings.Contains(after, "7501") {
		t.Errorf("aw went on with %q", after)
	}
}

func TestDoctorNamesTheTerminalAndSendsItsNotice(t *testing.T) {
	doctor := newHome(t, "", "SSH_TTY=x").Start("aw", "doctor", "--notify")
	doctor.Type("\x1bP>|iTerm2 3.7.1\x1b\\\x1b[?62c")
	for _, want := range []string{"iTerm2 [terminals.iterm2]: aw wrap uses the title, the status dot", "Notification Center", osc("9;aw test notice: Notices reach you.")} {
		doctor.WaitFor(want)
	}
}

func TestDoctorSaysWhenNoNoticeCanCome(t *testing.T) {
	if out := newHome(t, "", "SSH_TTY=x").Run("aw", "doctor").Stdout; !strings.Contains(out, "warn  terminal  no notice can reach you") {
		t.Errorf("got %s", out)
	}
}

func TestMistakesInTheTableOfTerminalsAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"terminals.iterm.title = false":   "[terminals.iterm] names no terminal; use one of alacritty,",
		"terminals.foot.titel = false":    `the nearest is "terminals.foot.title"`,
		"terminals.foot.title = 'no'":     `"terminals.foot.title" must be true or false`,
		"terminals.foot.notices = 'osc1'": "use one of desktop, bell, osc9",
		"terminals.kitty.title = true":    "aw's glue draws there",
		"wrap.terminal = 'wt'":            `wrap.terminal is "wt"; use one of`,
	} {
		t.Run(line, func(t *testing.T) {
			result := newHome(t, line+"\n").Run("aw", "wrap", "true")
			if result.Code != 0 || !strings.Contains(result.Stderr, "config.toml:7: ") || !strings.Contains(result.Stderr, want) {
				t.Errorf("%+v", result)
			}
		})
	}
}
