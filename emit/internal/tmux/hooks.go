package tmux

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// hookIndex is our slot in each of tmux's arrays of hooks. The user's slots stay as they are.
const hookIndex = "[1337]"

// drainLimit is how long a hook waits for a client that has stopped reading.
const drainLimit = 24 * time.Hour

// Hook does what one of tmux's hooks or keys asks for, and returns the records that it saw the user look at.
func (s *Server) Hook(event, target string) (seen []protocol.Info, err error) {
	paneID, rest, _ := strings.Cut(target, " ")
	switch event {
	case "sync":
		return nil, s.sync()
	case "drained":
		return nil, s.syncWhenDrained(target)
	case "due":
		return nil, s.redrawDue(target)
	case "look":
		return s.look(target)
	case "seen", "unread":
		return nil, s.changeRecord(paneID, func(r *record, now time.Time) { r.Mark(rest, event == "seen", now) })
	case "note":
		return nil, s.changeRecord(paneID, func(r *record, now time.Time) { r.applyNote(rest, now) })
	case "jump":
		return nil, s.jump(target)
	case "load":
		return nil, s.load()
	case "unload":
		return nil, s.unload()
	case "formats":
		return nil, s.placeGlyphs()
	}
	return nil, fmt.Errorf("%q is not a hook; use sync, drained, due, look, seen, unread, note, jump, load, unload or formats", event)
}

// change runs an update that no producer asked for.
func (s *Server) change(edit func(*update)) error {
	return s.update(func(u *update) error { edit(u); return nil }, (*update).clearTabsIfGone)
}

func (s *Server) sync() error { return s.change(func(*update) {}) }

func (s *Server) changeRecord(paneID string, edit func(*record, time.Time)) error {
	return s.change(func(u *update) {
		if p := u.view.pane(paneID); p != nil {
			edit(p.record, u.now)
		}
	})
}

func (s *Server) syncWhenDrained(path string) error {
	terminal, err := tty.Open(path)
	if err != nil {
		return err
	}
	// One waiter is enough.
	if !terminal.TryLock() {
		return terminal.Close()
	}
	drained := terminal.HasRoom(drainLimit)
	if err := terminal.Close(); !drained {
		return err
	}
	return s.sync()
}

type hook struct {
	event, command string
}

func (h hook) option() string { return h.event + hookIndex }

// hookCall is a shell command for run-shell. tmux would show its output, or its failure, over the user's pane.
func hookCall(args string) string {
	return "#{q:@aw_program} tmux-hook " + args + " >/dev/null 2>&1 || true"
}

// hooks keep the snapshots and the status line true when no producer speaks.
func hooks() []hook {
	sync := "run-shell -b '" + hookCall("sync") + "'"
	ifAnyShows := "if-shell -F '#{S:#{W:#{P:#{@aw_state}}}}' { " + sync + " }"
	return []hook{
		{"pane-exited", sync},
		{"pane-died", sync},
		{"after-kill-pane", sync},
		{"window-unlinked", sync},
		{"client-session-changed", ifAnyShows}, // Attaching fires this too.
		{"session-window-changed", ifAnyShows},
		{"window-linked", ifAnyShows},
		{"window-layout-changed", ifAnyShows},
		// The automatic name changes when a killed wrapper gives the shell back.
		{"window-renamed", "if-shell -F '#{P:#{@aw_agent}}' { " + sync + " }"},
		{"client-detached", sync},
		// This runs in the foreground, which keeps a server that is exiting until the tabs are cleared.
		{"session-closed", "run-shell '" + hookCall("sync") + "'"},
	}
}

// installHooks makes the server call this aw.
func (u *update) installHooks() {
	program := cmp.Or(ownProgram(), u.view.program, "aw")
	if u.view.hooked && u.view.program == program {
		return
	}
	// A wrapper of aw's first release sets @aw_program to itself. The glue puts it back from the other option.
	u.commands.add("set-option", "-g", "@aw_kept_program", program)
	u.commands.add("set-option", "-g", "@aw_program", program)
	for _, h := range hooks() {
		u.commands.add("set-hook", "-g", h.option(), h.command)
	}
	// The glue of aw's first release sets a pane's @aw_note and then runs @aw_sync. The note goes into the command
	// line at once, because the next one may have replaced it by the time that a job could read the option.
	notes := "#{S:#{W:#{P:#{?@aw_note," + hookCall("note #{pane_id} #{q:@aw_note}") + "; ,}}}}"
	u.commands.add("set-option", "-g", "@aw_sync", "run-shell -b '"+notes+hookCall("sync")+"'")
	// The server may have changed before it had the hooks. Its glue may have found no aw, or one that has since moved.
	catchUp := "sync"
	if u.view.options != nil && u.view.program != program {
		catchUp = "load"
	}
	u.commands.add("run-shell", "-b", hookCall(catchUp))
}

// ownProgram is how tmux can run aw, which need not be on its PATH. It is empty in a program that only imports aw.
func ownProgram() string {
	path, err := os.Executable()
	if build, ok := debug.ReadBuildInfo(); err != nil || !ok || build.Path != "aw/cmd/aw" {
		return ""
	}
	return path
}
