package emit

import (
	"cmp"
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"time"
)

// hookIndex is our slot in each of tmux's arrays of hooks; the user's stay as they are.
const hookIndex = "[1337]"

// drainLimit is how long a hook waits for a client that has stopped reading.
const drainLimit = 24 * time.Hour

type hook struct {
	event, command string
}

func (h hook) option() string { return h.event + hookIndex }

// hookCall is a shell command. tmux would show its output, or its failure, over the user's pane.
func hookCall(args string) string {
	return "#{q:@aw_program} tmux-hook " + args + " >/dev/null 2>&1 || true"
}

func syncCommand() string { return "run-shell -b '" + hookCall("sync") + "'" }

// hooks keep the snapshots true when no producer speaks.
func hooks() []hook {
	sync := syncCommand()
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
		// In the foreground, which keeps a server that is exiting until the tabs are cleared.
		{"session-closed", "run-shell '" + hookCall("sync") + "'"},
	}
}

func (u *update) installHooks() {
	program := ownProgram()
	if u.view.hooked && u.view.program == program {
		return
	}
	u.commands.add("set-option", "-g", "@aw_program", program)
	u.commands.add("set-option", "-g", "@aw_sync", syncCommand())
	for _, h := range hooks() {
		u.commands.add("set-hook", "-g", h.option(), h.command)
	}
}

// ownProgram is how tmux can run aw, which need not be on its PATH.
func ownProgram() string {
	path, err := os.Executable()
	if build, ok := debug.ReadBuildInfo(); err != nil || !ok || build.Path != "aw/cmd/aw" {
		return "aw"
	}
	return path
}

// Hook does what one of tmux's hooks or keys asks for, and returns the records that it marked seen.
//
//	sync            bring every client up to date
//	drained TTY     do so once a client reads again
//	look [SESSION]  mark seen what stays in view; SESSION is one in which the user has just moved
//	jump TTY        take a client to the next pane that needs the user
func (t *Tmux) Hook(event, target string) (seen []Info, err error) {
	switch event {
	case "sync":
		return nil, t.change(func(*view) {})
	case "drained":
		return nil, t.syncWhenDrained(target)
	case "look":
		return t.markInView(target)
	case "jump":
		return nil, t.jump(target)
	}
	return nil, fmt.Errorf("%q is not a hook; use sync, drained, look or jump", event)
}

// change runs an update that no producer asked for.
func (t *Tmux) change(edit func(*view)) error {
	u, err := t.begin()
	defer u.ledger.close()
	if err != nil {
		u.clearIfGone(err)
		return err
	}
	edit(u.view)
	return u.finish(nil)
}

func (t *Tmux) syncWhenDrained(path string) error {
	tty, err := openTerminal(path)
	if err != nil {
		return err
	}
	// One waiter is enough.
	if !tty.TryLock() {
		return tty.Close()
	}
	drained := tty.HasRoom(drainLimit)
	if err := tty.Close(); !drained {
		return err
	}
	return t.change(func(*view) {})
}

// jump goes to the neediest pane, or from one that needs the user to the next.
func (t *Tmux) jump(tty string) error {
	v, err := t.look("")
	if err != nil {
		return err
	}
	needy := v.needyPanes()
	at := slices.IndexFunc(v.clients, func(c tmuxClient) bool { return c.tty == tty })
	if len(needy) == 0 || at < 0 {
		_, err = t.Run("display-message", "-c", tty, "No agent needs you")
		return err
	}
	session := v.clients[at].session
	here := v.find(func(p tmuxPane) bool { return p.session == session && p.current })
	next := needy[(slices.IndexFunc(needy, func(e entry) bool { return here != nil && e.ID == here.id })+1)%len(needy)]
	target := next.ID
	if v.find(func(p tmuxPane) bool { return p.id == next.ID && p.session == session }) != nil {
		target = session + ":." + next.ID // A window can be in several sessions; stay in this one.
	}
	_, err = t.Run("switch-client", "-c", tty, "-t", target)
	return err
}

// needyPanes lists each pane's neediest entry, the neediest and then the oldest first.
func (v *view) needyPanes() []entry {
	var needy []entry
	for _, p := range v.distinctPanes() {
		p.record.tidy(p)
		if entries := p.record.entries(); len(entries) > 0 {
			if e := slices.MaxFunc(entries, byNeed); e.shown().Spec().Need > 0 {
				e.ID = p.id
				needy = append(needy, e)
			}
		}
	}
	slices.SortStableFunc(needy, func(a, b entry) int { return cmp.Or(byNeed(b, a), cmp.Compare(a.Since, b.Since)) })
	return needy
}
