package tmux_test

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

const (
	// glue is the line that aw install writes.
	glue = `run-shell 'if command -v aw >/dev/null; then aw gen tmux 2>/dev/null | tmux source-file -; fi; true'`
	// plain keeps the status line the same whatever runs in the panes.
	plain = "set -g status-right ''\nset -g window-status-format 'w#I'\nset -g window-status-current-format 'W#I'\n"

	focusIn, focusOut = "\x1b[I", "\x1b[O"
	jumpKey           = "\x1b\x19"
)

// reload applies a config file of aw's.
func (s scene) reload(config string) {
	s.t.Helper()
	s.home.Write(".config/aw/config.toml", config)
	result := s.home.Run("aw", "gen", "tmux")
	if result.Code != 0 || result.Stderr != "" {
		s.t.Fatalf("%+v", result)
	}
	s.Do("source-file", s.home.Write("aw.conf", result.Stdout))
}

// keys returns the command of each key, as in "prefix y". tmux 3.7 prints nothing if it is asked for one key.
func (s scene) keys() map[string]string {
	keys := map[string]string{}
	for line := range strings.Lines(s.Do("list-keys")) {
		_, rest, _ := strings.Cut(line, " -T ")
		words := strings.Fields(strings.Replace(rest, " M-C-", " C-M-", 1)) // The first is how 3.3 spells it.
		keys[words[0]+" "+words[1]] = strings.Join(words[2:], " ")
	}
	return keys
}

func (s scene) jumpKeys() string {
	keys := s.keys()
	maps.DeleteFunc(keys, func(_, command string) bool { return !strings.Contains(command, "tmux-hook jump") })
	return strings.Join(slices.Sorted(maps.Keys(keys)), ", ")
}

func TestTheStatusLineShowsEachWindowsHighestState(t *testing.T) {
	run(t, plain+glue, func(s scene) {
		pane := s.NewWindow()
		beside := s.Split(pane)
		for _, spec := range emit.States() {
			s.Shell(pane, "aw var aw_state "+string(spec.State))
			s.wantStatus("] W0 " + spec.Glyph + " w1")
		}
		s.announce(pane, emit.Info{State: emit.Idle, Agent: "claude", Fresh: true})
		s.wantStatus(" ◌ w1")
		s.Shell(beside, "aw var running a-very-long-command")
		s.wantStatus(" ▶ a-very-long… w1")
		s.announce(beside, emit.Info{State: emit.Limited, Agent: "codex", Until: time.Now().Add(150 * time.Minute).Unix()})
		s.wantStatus(" ↻2h30m [cl◌ cx↻] w1")
		s.announce(beside, emit.Info{State: emit.Limited, Agent: "codex", Until: time.Now().Unix() - 1})
		s.wantStatus(" ● [cl◌ cx●] w1")
		s.Do("kill-pane", "-t", beside)
		s.wantStatus("] W0 ◌ w1")
	})
}

func TestOptionsShapeTheStatusLine(t *testing.T) {
	run(t, plain, func(s scene) {
		s.reload("[tabs]\nstyle = 'ascii'\nmax_chips = 2\n[glyphs]\nwaiting = \"#,}'%\"\n[labels]\n'a,b' = '#[x'\n")
		pane := s.NewWindow()
		s.announce(pane, emit.Info{State: emit.Done, Agent: "claude", Name: "a,b"})
		s.announce(s.Split(pane), emit.Info{State: emit.Idle, Agent: "pi"})
		s.announce(s.Split("%2"), emit.Info{State: emit.Waiting, Agent: "amp"})
		s.wantStatus("W0 #,}'% [#[x* am#,}'% +1] w1")
	})
}

func TestHostileTextStaysText(t *testing.T) {
	run(t, plain, func(s scene) {
		s.reload("[tabs]\ncommand_width = 64\n")
		pane := s.NewWindow()
		for _, text := range []string{"#(touch hit)", "##[x] %% ##", "#[fg=red]#{pid}#", `'; run "touch hit`, "$(touch hit) %Y ~ \\", "a,b}|c;"} {
			s.Shell(pane, "aw var running "+quote(text+"\x1b\u202e"))
			s.wantStatus("▶ " + text + " w1")
			if got := s.client.Snapshot().Name; got != text {
				s.t.Errorf("the snapshot has %q; want %q", got, text)
			}
		}
		if result := s.home.Run("ls", "hit"); result.Code == 0 {
			s.t.Fatal("a command ran")
		}
	})
}

func TestDoneStaysUntilItIsLookedAt(t *testing.T) {
	run(t, plain+glue, func(s scene) {
		agent, shell := s.NewWindow(), s.NewWindow()
		done := emit.Info{State: emit.Done, Agent: "claude", Episode: "one"}
		s.announce(agent, done)
		s.Shell(shell, "aw var attention 1")
		s.wantStatus("W0 ● w1 ● w2")
		s.Do("select-window", "-t", agent)
		s.wantStatus("w0 ○ W1 ● w2")
		s.want(s.client, "done: %1 done visible seen, %2 done")
		s.Do("select-window", "-t", shell)
		s.wantStatus("w0 ○ w1 W2")

		s.announce(agent, done)
		s.want(s.client, "idle: %1 done seen")
		done.Episode = "two"
		s.announce(agent, done)
		s.wantStatus("w0 ● w1 W2")
	})
}

func TestNothingIsSeenWithoutFocus(t *testing.T) {
	run(t, plain, func(s scene) {
		s.reload("[seen]\ndelay_ms = 0\n")
		s.client.Type(focusOut)
		s.WaitForFormat(first, "#{m:*focused*,#{client_flags}}", "0")
		s.Shell(first, "aw var aw_state error; aw tmux-hook look")
		s.WaitForFormat(first, "#{@aw_state}", "error")
		s.client.Type(focusIn)
		s.wantStatus("○ W0")
		s.Shell(first, "aw var aw_state done")
		s.want(s.client, "idle: %0 done visible seen")
	})
}

func TestTheOuterGlueCanMarkTwoEpisodesAtOnce(t *testing.T) {
	for name, mark := range map[string]func(pane, episode, event string) []string{
		"today's": func(pane, episode, event string) []string {
			return []string{"run-shell", "-b", "#{q:@aw_program} tmux-hook " + event + " " + pane + " " + episode, ";"}
		},
		"the first release's": func(pane, episode, event string) []string {
			return []string{"set-option", "-p", "-t", pane, "@aw_note", episode + " " + event, ";", "run-shell", "-C", "#{@aw_sync}", ";"}
		},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, plain+glue, func(s scene) {
				pane := s.NewWindow()
				s.announce(pane, emit.Info{State: emit.Done, Agent: "claude", Episode: "e"})
				s.Shell(pane, "aw var attention 1")
				s.want(s.client, "done: %1 done, %1 done")
				s.Do(slices.Concat(mark(pane, "e", "seen"), mark(pane, s.client.Snapshot().Panes[1].Episode, "seen"))...)
				s.wantStatus("○ w1")
				s.Do(mark(pane, "e", "unread")...)
				s.wantStatus("● w1")
			})
		})
	}
}

func TestALimitEndsOnTheStatusLineWithNoProducer(t *testing.T) {
	run(t, plain+"set -g status-interval 0\n"+glue, func(s scene) {
		// The time is taken in the pane, so that little of it has passed when the limit is stored.
		s.Shell(s.NewWindow(), `aw var aw_info '{"state":"limited","until":'$(($(date +%s) + 4))'}' aw_state limited`)
		s.client.WaitForVar("aw_state", "limited")
		s.wantStatus("● w1")
	})
}

func TestASpinnerEndsWithItsPane(t *testing.T) {
	run(t, plain+glue, func(s scene) {
		pane := s.Split(s.NewWindow())
		s.Shell(pane, "aw var spinner X")
		s.wantStatus("X w1")
		s.want(s.client, "working: "+pane+" working")
		s.Do("kill-pane", "-t", pane)
		s.wantStatus("W0 w1")
		s.want(s.client, "cleared")
	})
}

func TestAPaneTakesItsGlyphToAnotherWindow(t *testing.T) {
	run(t, plain+glue, func(s scene) {
		idle, other := s.NewWindow(), s.NewWindow()
		waiting := s.Split(idle)
		s.Shell(idle, "aw var running make")
		s.Shell(waiting, "aw var aw_state waiting")
		s.wantStatus("W0 ◆ w1 w2")
		s.Do("swap-pane", "-d", "-s", waiting, "-t", other)
		s.wantStatus("W0 ▶ make w1 ◆ w2")
		s.Do("join-pane", "-d", "-s", idle, "-t", first)
		s.wantStatus("▶ make W0 w1 ◆ w2")
		s.Do("break-pane", "-d", "-s", idle, "-t", "main:3")
		s.wantStatus("] W0 w1 ◆ w2 ▶ make w3")
	})
}

// Such a wrapper runs on through an upgrade. These are the commands that it sends.
func TestAStateThatTheFirstReleaseStoresIsDrawn(t *testing.T) {
	run(t, plain+glue, func(s scene) {
		pane := s.NewWindow()
		s.Shell(pane, "aw var aw_state idle")
		record := `{"shell":` + s.Format(pane, "#{pane_pid}") + `,"agents":[{"state":"waiting","episode":"e","visible":true}]}`
		s.Do("set-option", "-g", "@aw_program", "/old/aw")
		s.Do("set-option", "-pq", "-t", pane, "@aw_record", base64.StdEncoding.EncodeToString([]byte(record)), ";",
			"set-option", "-pq", "-t", pane, "@aw_state", "waiting")
		s.wantStatus("◆ w1")
	})
}

func TestJumpGoesByNeedAndCycles(t *testing.T) {
	run(t, "", func(s scene) {
		s.reload("[seen]\ndelay_ms = 600000\n")
		s.client.Type(jumpKey)
		s.wantStatus("No agent needs you")
		limited, working := s.NewWindow(), s.NewWindow()
		waiting := s.Split(working)
		failed := s.Do("new-session", "-d", "-s", "other", "-P", "-F", "#{pane_id}", "sh")
		for pane, state := range map[string]string{limited: "limited", working: "working", waiting: "waiting", failed: "error"} {
			s.Shell(pane, "aw var aw_state "+state)
		}
		for i, pane := range []string{waiting, failed, limited, waiting} {
			s.client.Type([]string{jumpKey, "\x02y"}[i%2])
			s.wantClientOn(pane)
		}
	})
}

func TestTheUsersFormatsAndKeysWinAndSourcingTwiceChangesNothing(t *testing.T) {
	const own = `set -g window-status-format '#[fg=red]#I,#{?window_zoomed_flag,Z,} ## %H "$x";'
set -g window-status-current-format '#W #{E:@aw_glyph}'
bind -n C-M-y display mine
bind a last-window`
	run(t, own, func(s scene) {
		state := func() string {
			return s.Do("show", "-g", ";", "show", "-gw", ";", "show-hooks", "-g", ";", "list-keys")
		}
		before := s.Do("show", "-gwv", "window-status-format")
		s.reload("")
		once := state()
		s.reload("")
		if state() != once {
			s.t.Error("sourcing again changed something")
		}
		s.WaitForFormat(first, "#{window-status-format}", "#{E:@aw_tab}"+before)
		s.WaitForFormat(first, "#{window-status-current-format}", "#W #{E:@aw_glyph}")
		for key, want := range map[string]string{"root C-M-y": "mine", "prefix a": "last-window", "prefix y": "jump", "root C-M-a": " top --once"} {
			if got := s.keys()[key]; !strings.Contains(got, want) {
				s.t.Errorf("%s is %q; want %q in it", key, got, want)
			}
		}
	})
}

func TestEveryKindOfKeyCanBeBound(t *testing.T) {
	run(t, "", func(s scene) {
		var before string
		for _, key := range []string{"alt+;", "alt+#", "alt+'", "ctrl+alt+-", "alt+{", "shift+f5", "cmd+j", "alt+page_up", "ctrl+space", "ctrl+shift+k"} {
			s.reload(`keys.jump = "` + key + `"`)
			bound := s.jumpKeys()
			if bound == "" || bound == before {
				s.t.Errorf("with %s the jump keys are %q", key, bound)
			}
			before = bound
		}
		s.reload(`keys.jump = ""`)
		if bound := s.jumpKeys(); bound != "" {
			s.t.Errorf("%q is still bound", bound)
		}
	})
}

func TestAClientThatMayBeInABackgroundTabMustProveItsFocus(t *testing.T) {
	run(t, plain, func(s scene) {
		s.reload("[seen]\ndelay_ms = 0\n")
		s.detach()
		s.client = s.home.Start(append([]string{"env", "TERM=tmux-256color"}, s.Argv("attach")...)...)
		s.wantStatus("W0")
		s.Shell(first, "aw var aw_state done; aw tmux-hook look")
		s.WaitForFormat(first, "#{@aw_state}", "done")

		elsewhere := s.Do("new-session", "-d", "-s", "other", "-P", "-F", "#{pane_id}", "sh")
		s.Shell(elsewhere, "aw var aw_state error")
		s.client.Type(jumpKey)
		s.WaitForFormat(elsewhere, "#{@aw_state}", "idle")

		s.client.Type(focusOut + focusIn)
		s.WaitForFormat(elsewhere, "#{@aw_blurred}", s.Do("list-clients", "-F", "<#{client_pid}>"))
		s.Shell(elsewhere, "aw var aw_state done")
		s.want(s.client, "idle: "+elsewhere+" done visible seen, %0 done in main")
	})
}

func TestTheSummaryCountsTheWholeServer(t *testing.T) {
	run(t, plain+"set -g status-right '<#{E:@aw_summary}>'\n"+glue, func(s scene) {
		other := s.newSession("other")
		for _, state := range []string{"done", "waiting", "idle", "working"} {
			s.Shell(s.NewWindow(), "aw var aw_state "+state)
		}
		s.Shell(other, "aw var aw_state waiting")
		s.wantStatus("<◆2 ●1 ⠋1>")
		s.Do("kill-session", "-t", "other", ";", "kill-window", "-t", "main:4")
		s.wantStatus("<◆1 ●1>")
		s.Do("kill-window", "-a", "-t", first)
		s.wantStatus("<>")
	})
}

func TestChooseTreeShowsTheGlyphs(t *testing.T) {
	run(t, plain+"bind e choose-tree -Z -F mine\n"+glue, func(s scene) {
		s.Shell(s.newSession("other"), "aw var aw_state waiting")
		shows := func(texts ...string) {
			s.t.Helper()
			termtest.Poll(s.t, func() error {
				screen := strings.Join(s.client.Lines(), "\n")
				if slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(screen, text) }) {
					return fmt.Errorf("want %q on\n%s", texts, screen)
				}
				return nil
			})
			s.client.Type("q")
			s.WaitForFormat(first, "#{pane_in_mode}", "0")
		}
		s.client.Type("\x02w")
		shows("main: 1 windows (attached)", "other: ◆ 1 windows", "0: ◆ ")
		s.client.Type("\x02e")
		shows("other: mine")
		s.Do("choose-tree", "-s", "-t", first)
		shows("other: ◆ 1 windows")
		s.Do("run-shell", "aw tmux-hook unload")
		if got := s.Do("list-keys", "-N"); s.keys()["prefix w"] != "choose-tree -Zw" || !strings.Contains(got, "Choose a window from a list") {
			s.t.Fatalf("the key is now %q, and the notes are %s", s.keys()["prefix w"], got)
		}
	})
}

func TestSeenCountsThePaneOrTheWindowAsTheScopeSays(t *testing.T) {
	run(t, plain, func(s scene) {
		s.reload("[seen]\ndelay_ms = 0\n")
		beside := s.Split(first)
		s.Shell(beside, "aw var aw_state done")
		s.Shell(first, "aw var aw_state error")
		s.want(s.client, "done: %0 error visible seen, %1 done visible")
		if panes := s.client.Snapshot().Panes; panes[0].Beside || !panes[1].Beside {
			s.t.Fatalf("%+v", panes)
		}
		s.reload("[seen]\ndelay_ms = 0\nscope = 'tab'\n")
		s.want(s.client, "idle: %0 error visible seen, %1 done visible seen")
	})
}

func TestTheUnreadKeyLightsAPaneUntilTheUserComesBack(t *testing.T) {
	run(t, plain, func(s scene) {
		s.reload("[seen]\ndelay_ms = 0\n")
		other := s.NewWindow()
		s.client.Type("\x02u")
		s.wantStatus("] ● W0 w1")
		s.Shell(first, "aw tmux-hook look")
		s.Do("select-window", "-t", other)
		s.want(s.client, "done: %0 done")
		s.Do("select-window", "-t", first)
		s.wantStatus("] W0 w1")
	})
}

func TestWithNobodyLeftTheJumpGoesBack(t *testing.T) {
	run(t, plain+glue, func(s scene) {
		start, asking := s.Split(first), s.newSession("other")
		s.Do("select-pane", "-t", start)
		s.Shell(asking, "aw var aw_state waiting")
		s.client.Type(jumpKey)
		s.wantClientOn(asking)
		s.Shell(asking, "aw var aw_state working")
		s.client.Type(jumpKey)
		s.wantClientOn(start)
		s.client.Type(jumpKey)
		s.wantStatus("No agent needs you")
	})
}
