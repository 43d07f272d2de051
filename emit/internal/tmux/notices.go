package tmux

import (
	"crypto/rand"
	"slices"
	"strings"

	"aw/emit/internal/board"
	"aw/emit/internal/notify"
)

// recentUse is for how many seconds after a key a client counts as watched, if its terminal has never reported its focus.
const recentUse = 60

// decideNotices leaves each episode to the glue of a terminal that gets it, and otherwise announces it from here.
func (u *update) decideNotices() {
	if !u.isJob() {
		return
	}
	var subjects []board.Subject
	for _, p := range u.view.distinctPanes() {
		for _, e := range u.view.entriesOf(p) {
			if e.State.Spec().Need > 0 {
				subjects = append(subjects, u.subject(p, e))
			}
		}
	}
	round := board.Round{Now: u.now, Host: u.view.host, InJournal: notify.JournalReader()}
	if len(subjects) > 0 {
		round.Rules = u.options().NoticeRules
	}
	u.view.memory.Notices.Decide(&round, subjects)
	u.notices = round.Notices
	u.wakeAt(round.Next)
}

func (u *update) subject(p *pane, e board.Entry) board.Subject {
	s := board.Subject{Entry: e}
	hiddenInside := p.record.Inner != "" && !e.IsInSight(u.view.seesWholeWindow())
	s.LookedAt = !hiddenInside && u.view.isInSight(p, func(c client) bool {
		return c.isWatched() && (c.reportsFocus || u.now.Unix()-int64(c.activity) < recentUse)
	})
	for _, c := range u.view.audience(p.id) {
		switch last, lit := u.ledger.Sent[c.tty]; {
		case lit && last.Digest == 0: // It has stopped reading.
		case u.view.isGreeted(c) || c.nesting().outerInbox() != "":
			s.Readers = append(s.Readers, c.pid)
		case c.mayHaveGlue():
			s.MaybeReaders = append(s.MaybeReaders, c.pid)
		}
	}
	return s
}

// sendNotices also tells the clients that the desktop's banner cannot reach.
func (u *update) sendNotices() {
	var commands script
	for _, n := range u.notices {
		click := []string{ownProgram(), "tmux-hook", "show", n.ID, n.Key}
		arrived := u.options().Send(n, click)
		if n.Title == "" {
			continue
		}
		for _, c := range u.view.audience(n.ID) {
			if !arrived || len(u.options().Command) == 0 && c.isRemote() {
				commands.add("display-message", "-c", c.tty, "-d", "10000", literal(strings.TrimSuffix(n.Title+": "+n.Body, ": ")))
				ringBell(c)
			}
		}
	}
	if commands.Len() > 0 {
		_, _ = u.runScript(&commands)
	}
}

// keepAwake runs the user's script while something works. The script holds the machine awake until its input ends,
// which it does when the channel is signalled or the server exits.
func (u *update) keepAwake() {
	if !u.isJob() {
		return
	}
	m := &u.view.memory
	busy := slices.ContainsFunc(u.view.panes, func(p pane) bool { return board.IsBusy(p.record.Known()) })
	switch wanted := busy && u.options().AwakeScript != ""; {
	case wanted && m.Awake == "":
		m.Awake = "aw-awake-" + rand.Text()
		wait := Quote(u.program()) + " -S " + Quote(u.socket) + " wait-for " + m.Awake
		u.commands.add("run-shell", "-b", strings.ReplaceAll("("+wait+" | sh -c "+Quote(u.options().AwakeScript)+")", "#", "##")+silently)
	case !wanted && m.Awake != "":
		u.commands.add("wait-for", "-S", m.Awake)
		m.Awake = ""
	}
}
