package tmux

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/tty"
)

var errOtherServer = errors.New("tmux: another server has taken the socket")

// update is one pass over a server. It reads the whole truth, applies the letters that wait, and tells everyone
// what is new. So a burst costs one update, and one that is missed is made good by the next.
type update struct {
	*Server
	ledger   *ledger
	view     *view
	now      time.Time
	commands script
	// news has what the letters brought for each pane, beyond its record.
	news map[string]*news
	// storeFirst says that the snapshots rely on something that the commands set up.
	storeFirst bool
	// again says that another update must follow, since the hooks were not on the watch during this one.
	again bool
	// wake is when something will have changed by time alone, or zero.
	wake time.Time
	// notices are to be sent once the decisions about them have been stored.
	notices []board.Notice
}

// update runs one update. change, which may be nil, edits the records after the letters have.
func (s *Server) update(change func(*update) error) error {
	err := s.tryUpdate(change)
	if errors.Is(err, errLockLost) {
		err = s.tryUpdate(change)
	}
	return err
}

// change runs an update whose edit cannot fail.
func (s *Server) change(edit func(*update)) error {
	return s.update(func(u *update) error { edit(u); return nil })
}

func (s *Server) tryUpdate(change func(*update) error) (err error) {
	u := &update{Server: s, ledger: openLedger(s.socket, s.isJob()), news: map[string]*news{}}
	defer u.ledger.close()
	// The letters are read first, so that the view has the pane of each.
	box := s.findInbox()
	mail := box.collect()
	u.view, err = s.read()
	if err == nil && u.view.pid != s.pid {
		if mail = nil; s.isJob() && s.pid != 0 {
			err = errOtherServer
		}
	}
	if err != nil {
		if s.pid == u.ledger.Server && tty.Exited(s.pid) {
			u.clearAllTabs()
		}
		return err
	}
	u.now = time.Now()
	u.ledger.belongsTo(u.view.pid)
	u.applyMail(mail)
	if change != nil {
		if err := change(u); err != nil {
			return err
		}
	}
	if err := u.finish(); err != nil {
		return err
	}
	if !u.ledger.isLost() {
		err = box.erase(mail)
	}
	u.tellWatchers()
	u.sendNotices()
	return err
}

// finish works out all that follows from the records, stores it, and delivers it. The server is not read again:
// a change that it has made meanwhile runs a hook, whose update comes after this one.
func (u *update) finish() error {
	for _, p := range u.view.distinctPanes() {
		p.dropLeftovers(u.now)
	}
	u.followLooks()
	u.bindPrivateKeys()
	u.decideNotices()
	u.keepAwake()
	for _, p := range u.view.distinctPanes() {
		u.store(p)
	}
	u.draw()
	u.armWatch()
	u.noteWatchers()
	u.orderWake()
	u.storeMemory()
	if u.again || !u.isJob() && u.commands.Len() > 0 {
		// Only a job has the user's options, which the notices need.
		u.commands.add("run-shell", "-b", hookCall("sync"))
	}
	if u.ledger.isLost() {
		return errLockLost
	}
	// Setting an option makes tmux redraw its clients. Coming last, that cannot collide with a snapshot, and it wipes out
	// any stray characters that one has left. But while tmux refuses the commands, the snapshots would be news each time.
	if u.storeFirst || u.ledger.Refused {
		if err := u.runCommands(); err != nil {
			return err
		}
	}
	u.deliver()
	return u.runCommands()
}

func (u *update) runCommands() error {
	if u.commands.Len() == 0 {
		return nil
	}
	// A hook tells by this option that it is not a wrapper of aw's first release that stores a state.
	var commands script
	commands.add("set-option", "-g", "@aw_storing", "1")
	commands.WriteString(u.commands.String())
	commands.add("set-option", "-gu", "@aw_storing")
	u.commands.Reset()
	_, err := u.runScript(&commands)
	u.ledger.Refused = err != nil
	return err
}

// setOption sets an option of a pane (-p), a window (-w) or a session (-). It is quiet, because a pane can close at any moment.
func (u *update) setOption(scope, target, name, value string) {
	if value == "" {
		u.commands.add("set-option", scope+"qu", "-t", target, name)
	} else {
		u.commands.add("set-option", scope+"q", "-t", target, name, value)
	}
}

// wakeAt asks for an update at a moment, unless that is zero.
func (u *update) wakeAt(moment time.Time) {
	if !moment.IsZero() && (u.wake.IsZero() || moment.Before(u.wake)) {
		u.wake = moment
	}
}

// orderWake sets a timer in tmux, unless an earlier one is still to ring.
func (u *update) orderWake() {
	m := &u.view.memory
	if u.wake.IsZero() || m.Due > u.now.UnixMilli() && m.Due <= u.wake.UnixMilli() {
		return
	}
	m.Due = u.wake.UnixMilli()
	seconds := fmt.Sprintf("%.3f", u.wake.Sub(u.now).Seconds()+0.001)
	u.commands.add("run-shell", "-b", "-d", seconds, hookCall("due "+strconv.FormatInt(m.Due, 10)))
}
