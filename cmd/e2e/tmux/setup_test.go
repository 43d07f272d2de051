package tmux_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hinshun/vt10x"

	"aw/cmd/internal/dev/termtest"
)

func TestTheGlyphComesBackAfterALateTheme(t *testing.T) {
	run(t, plain+glue, func(s scene) {
		pane := s.NewWindow()
		s.Shell(pane, "aw var aw_state waiting")
		s.Do("set", "-g", "window-status-format", "")
		s.Do("set", "-ga", "window-status-format", "#[bg=blue]<")
		s.Do("set", "-ga", "window-status-format", "#I>")
		s.wantStatus("W0 <◆ 1>")
		// tmux has no hook for this command, so it is the next state that brings the glyph back.
		s.Do("set-window-option", "-g", "window-status-format", "late#I")
		s.Shell(pane, "aw var aw_state error")
		s.wantStatus("W0 ✗ late1")
	})
}

func TestAWindowsOwnFormatStaysItsOwn(t *testing.T) {
	run(t, plain+glue, func(s scene) {
		own, other := s.NewWindow(), s.NewWindow()
		s.Do("set", "-w", "-t", own, "window-status-format", "own")
		s.Shell(own, "aw var aw_state waiting")
		s.Shell(other, "aw var aw_state error")
		s.wantStatus("W0 own ✗ w2")
	})
}

func TestAPillKeepsItsColoursRoundTheGlyph(t *testing.T) {
	const pill = "set -g status-style bg=black\nset -g window-status-format '#[fg=blue]<#[fg=red,bg=blue] #I #[fg=blue,bg=default]>'\n"
	run(t, plain+pill+glue, func(s scene) {
		s.Shell(s.NewWindow(), "aw var aw_state waiting")
		s.wantStatus("] W0 < ◆ 1 >")
		screen := vt10x.New(vt10x.WithSize(100, 30))
		_, _ = screen.Write([]byte(s.client.Output()))
		number, edge := screen.Cell(len([]rune("[main] W0 < ◆ ")), 29), screen.Cell(len([]rune("[main] W0 < ◆ 1 ")), 29)
		if number.Char != '1' || number.FG != vt10x.Red || number.BG != vt10x.Blue || edge.BG != vt10x.Black {
			s.t.Fatalf("the number is %+v, and the edge %+v", number, edge)
		}
	})
}

func TestNewOptionsUndoTheOldInARunningServer(t *testing.T) {
	run(t, plain+"set -g window-status-format '#[bg=blue]w#I'\n"+glue, func(s scene) {
		s.Shell(first, "aw var running make")
		s.Shell(s.NewWindow(), "aw var aw_state waiting")
		s.wantStatus("▶ make W0 w◆ 1")
		digest := s.Format(first, "#{@aw_digest}")
		s.Do("bind", "y", "display", "mine")

		s.reload("keys.jump = 'alt+j'\ntabs.style = 'ascii'\ntabs.command_width = 2\n")
		s.wantStatus("> m… W0 w? 1")
		if got := s.jumpKeys(); got != "prefix j, root M-j" || !strings.Contains(s.keys()["prefix y"], "mine") {
			s.t.Errorf("the jump keys are %q, and prefix y is %q", got, s.keys()["prefix y"])
		}
		if s.Format(first, "#{@aw_digest}") == digest {
			s.t.Error("the digest has not changed")
		}
		s.reload("tabs.enabled = false\n")
		s.WaitForFormat(first, "#{window-status-current-format} #{window-status-format}", "W#I #[bg=blue]w#I")
	})
}

// A terminal that macOS's Dock starts has such a PATH.
func TestTheKeysWorkWithNeitherAwNorTmuxOnTheServersPath(t *testing.T) {
	run(t, plain, func(s scene) {
		s.Do("set-environment", "-g", "PATH", "/nowhere")
		s.home.Run("mkdir", "-p", ".local/bin")
		s.home.Run("ln", "-s", termtest.AW(), filepath.Join(".local", "bin", "aw"))
		s.reload("")
		s.client.Type(jumpKey)
		s.wantStatus("No agent needs you")
		s.client.Type("\x02a")
		termtest.Poll(s.t, func() error {
			if screen := strings.Join(s.client.Lines(), "\n"); !strings.Contains(screen, "No agents are running") {
				return fmt.Errorf("no popup:\n%s", screen)
			}
			return nil
		})
	})
}
