package tmux

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// hookIndex is our slot in each of tmux's arrays of hooks. The user's slots stay as they are.
const hookIndex = "[1337]"

// drainLimit is how long a hook waits for a client that has stopped reading.
const drainLimit = 24 * time.Hour

// silently ends a shell command for run-shell. tmux would show its output, or its failure, over the user's pane.
const silently = " >/dev/null 2>&1 || true"

// hooksVersion stands in @aw_sync, and changes whenever the hooks do.
const hooksVersion = "aw-hooks-3"

// Hook does what one of tmux's hooks or keys asks for, and returns the records that it saw the user look at.
func (s *Server) Hook(event, target string) (seen []protocol.Info, err error) {
	word, rest, _ := strings.Cut(target, " ")
	tell := func(address, name, value string) error {
		return s.handle(letter{address: address, vars: []protocol.Var{{Name: name, Value: value}}})
	}
	switch event {
	case "sync":
		err = s.sync()
	case "ring":
		s.ring()
	case "retry":
		s.retry()
	case "drained":
		err = s.syncWhenDrained(target)
	case "due":
		err = tell("", dueName, target)
	case "hello":
		err = tell("", helloName, target)
	case "look":
		return s.look(target)
	case "seen-here":
		return s.seenHere(target)
	case "unread-here":
		err = s.unreadHere(target)
	case "seen":
		err = tell(word, seenName, rest)
	case "unread":
		err = tell(word, unreadName, rest)
	case "relight":
		err = s.relight(word, rest)
	case "raise":
		err = tell(word, "aw_focus", rest)
	case "note":
		err = s.handle(noteLetter(word, rest))
	case "jump":
		err = s.move(target, (*update).jump)
	case "go":
		err = s.move(rest, func(u *update, c client) { u.followKey(c, number(word)) })
	case "back":
		err = s.move(target, (*update).goBack)
	case "show":
		err = s.showPlace(place{word, rest})
	case "dock":
		err = s.toggleDock(target)
	case "follow":
		err = s.settleDock(nil)
	case "load":
		err = s.load()
	case "unload":
		err = s.unload()
	case "formats":
		err = s.placeGlyphs()
	default:
		err = fmt.Errorf("%q is not a hook; docs/tmux.md lists them", event)
	}
	return nil, err
}

func (s *Server) sync() error { return s.handle(letter{}) }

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

// hookCall is a shell command for run-shell. An upgrade may have deleted the program, and left another on the PATH.
func hookCall(args string) string {
	return `p=#{q:@aw_program}; test -x "$p" || p=aw; "$p" tmux-hook ` + args + silently
}

// hooks keep the snapshots and the status line true when no producer speaks.
func hooks() []hook {
	sync := "run-shell -b '" + hookCall("sync") + "'"
	syncIf := func(condition string) string { return "if-shell -F '" + condition + "' { " + sync + " }" }
	ifLit := syncIf("#{@aw_lit}")
	return []hook{
		{"pane-exited", sync},
		{"pane-died", sync},
		{"after-kill-pane", sync},
		{"window-unlinked", sync},
		{"client-session-changed", ifLit}, // Attaching fires this too.
		{"session-window-changed", ifLit},
		{"session-renamed", ifLit},
		{"window-linked", ifLit},
		{"window-layout-changed", ifLit},
		{"window-pane-changed", ifLit},
		// The automatic name changes when a killed wrapper gives the shell back. Other names matter only to a watcher.
		{"window-renamed", syncIf("#{?@aw_followed,#{P:#{@aw_state}},#{P:#{@aw_agent}}}")},
		{"pane-title-changed", forwardHook(sync)},
		{"client-detached", sync},
		// This runs in the foreground, which keeps a server that is exiting from ending the job before it has begun.
		{"session-closed", "run-shell '" + hookCall("sync") + "'"},
		// The user may have unbound the private keys.
		{"after-unbind-key", "if-shell -F '#{@aw_private_keys}' { set-option -gu @aw_private_keys; " + sync + " }"},
		// A wrapper of aw's first release, which may run on through an upgrade, names itself as the program.
		// It also stores a state that nobody has drawn or announced.
		{"after-set-option", "if-shell -F '#{@aw_storing}' '' { " +
			"if-shell -F '#{!=:#{@aw_program},#{@aw_kept_program}}' { set-option -gF @aw_program '#{@aw_kept_program}' }; " +
			syncIf("#{==:#{hook_argument_0},@aw_state}") + " }"},
	}
}

// installHooks makes the server call this aw.
func (u *update) installHooks() {
	program := cmp.Or(ownProgram(), u.view.program, "aw")
	if isSameFile(program, u.view.program) && filepath.IsAbs(u.view.program) {
		program = u.view.program
	}
	if u.view.hooked && u.view.program == program {
		return
	}
	u.commands.add("set-option", "-g", "@aw_kept_program", program)
	u.commands.add("set-option", "-g", "@aw_program", program)
	u.commands.add("set-option", "-g", "@aw_watch", watchFormat())
	for _, h := range hooks() {
		u.commands.add("set-hook", "-g", h.option(), h.command)
	}
	// The glue of aw's first release sets a pane's @aw_note and then runs @aw_sync. The note goes into the command
	// line at once, because the next one may have replaced it by the time that a job could read the option.
	notes := "#{S:#{W:#{P:#{?@aw_note," + hookCall("note #{pane_id} #{q:@aw_note}") + "; ,}}}}"
	u.commands.add("set-option", "-g", "@aw_sync", "run-shell -b ': "+hooksVersion+"; "+notes+hookCall("sync")+"'")
	// The server may have changed before it had the hooks.
	u.again = true
	// Its glue may have found no aw, or one that has since moved.
	if u.view.options != nil && u.view.program != program && !u.isLoading {
		u.commands.add("run-shell", "-b", hookCall("load"))
	}
}
