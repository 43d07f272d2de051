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
		round.Rules, round.HasCommand = u.options().NoticeRules, len(u.options().Command) > 0
		// Nobody sits at this machine's desktop if the user has come by ssh.
		carrier := u.view.carrier()
		round.CanSend = round.HasCommand || notify.CanSend(u.options()) && (carrier.pid == 0 || !carrier.isRemote())
	}
	u.view.memory.Notices.Decide(&round, subjects)
	u.notices = append(u.notices, round.Notices...)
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

// testNotices answers the variable aw_notice_test where no terminal's glue will.
func (u *update) testNotices(p *pane) {
	hasGlue := func(c client) bool { return u.view.isGreeted(c) || c.mayHaveGlue() || c.nested() }
	if u.isJob() && len(u.notices) == 0 && len(u.options().States) > 0 && !slices.ContainsFunc(u.view.clientsOf(p.id), hasGlue) {
		test := board.Notice{Record: board.Record{ID: p.id}, Event: board.Notified, Title: "aw test notice", Body: "Notices reach you."}
		u.notices = append(u.notices, test)
	}
}

// sendNotices rings the bell of the clients that a banner on this machine's desktop does not reach.
// A message in tmux would be no better: it hides the status line, and freezes the panes while it shows.
func (u *update) sendNotices() {
	for _, n := range u.notices {
		o := u.options()
		notify.Send(o, n, u.pid, []string{"env", "TMUX=" + u.variable(), ownProgram(), "tmux-hook", "show", n.ID, n.Key})
		for _, c := range u.view.audience(n.ID) {
			if n.Reason == board.NoDesktop || n.Title != "" && len(o.Command) == 0 && (!notify.CanSend(o) || c.isRemote()) {
				ringBell(c)
			}
		}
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
