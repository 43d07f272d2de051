package board

import (
	"maps"
	"slices"
	"time"

	"aw/emit/internal/protocol"
)

// glueGrace is how long a terminal that may have glue is given to show that it has.
const glueGrace = 2 * time.Second

// These are the events of a Notice. All but Withdrawn go into the journal.
const (
	Notified  = "notified"
	Reminded  = "reminded"
	Held      = "held"
	Withdrawn = "withdrawn"
)

// These are the reasons for holding a notice back. Only one that the rate limit has held is sent later.
const (
	switchedOff = "switched-off"
	tooShort    = "too-short"
	lookedAt    = "looked-at"
	rateLimit   = "rate-limit"
	// NoDesktop says that there is neither a desktop nor a command to take the notice.
	NoDesktop = "no-desktop"
)

// leftToGlue is the outcome of an episode that a terminal's glue has announced.
const leftToGlue = "glue"

// NoticeRules are the options of the table [notices] that decide what is sent, and when.
type NoticeRules struct {
	// States lists the states that get a notice.
	States []protocol.State
	// A done gets one only after DoneWorked of work, and only once it has lasted for DoneLasts.
	DoneWorked, DoneLasts time.Duration
	// PaneGap and MaxPerMinute limit the rate of one pane and of all.
	PaneGap      time.Duration
	MaxPerMinute int
	// RemindAfter is 0 if there are no reminders.
	RemindAfter time.Duration
}

// Notice is a decision about one episode.
type Notice struct {
	Record
	// Event is notified, reminded, held or withdrawn. Reason says why a notice was held.
	Event, Reason string
	Title, Body   string
	// Banner names the episode's banner, so that it can be withdrawn.
	Banner string
}

// Subject is an entry, with what is known of the user's view of it. Its ID must name its pane.
type Subject struct {
	Entry
	LookedAt bool
	// Readers are the process ids of the clients that get the entry, and whose terminals have glue.
	Readers []int
	// MaybeReaders are those whose terminals may have glue, but have not said so.
	MaybeReaders []int
}

// Notices remembers what has been decided. It holds no message.
type Notices struct {
	Episodes map[string]*episode `json:"episodes,omitempty"`
	// Sent has the notices of the last minute, for the rate limit.
	Sent []sent `json:"sent,omitempty"`
}

type episode struct {
	// Arrived is in Unix milliseconds.
	Arrived int64 `json:"arrived"`
	// Outcome is Notified, leftToGlue, the reason for holding the notice back, or empty while it is undecided.
	Outcome string `json:"outcome,omitempty"`
	// Readers are the clients to whose glue the notice was left.
	Readers   []int `json:"readers,omitempty"`
	Reminded  bool  `json:"reminded,omitempty"`
	HasBanner bool  `json:"banner,omitempty"`
}

type sent struct {
	Pane string `json:"pane"`
	At   int64  `json:"at"`
}

// Round is one look at all entries.
type Round struct {
	Rules NoticeRules
	Now   time.Time
	// Host is this machine's name.
	Host string
	// CanSend is false if a notice has nowhere to go.
	CanSend bool
	// HasCommand says that the user's command takes the notices. Without one, a terminal's glue is the better one to remind.
	HasCommand bool
	// InJournal says that the journal has one of these events for the record's episode, as a terminal's glue writes them.
	InJournal func(r Record, events ...string) bool

	// Notices are the decisions that were made. Next is when to look again, or zero.
	Notices []Notice
	Next    time.Time
}

// Decide sends, holds back or withdraws the notice of each subject, once an episode.
func (n *Notices) Decide(round *Round, subjects []Subject) {
	before := n.Episodes
	n.Episodes = map[string]*episode{}
	n.Sent = slices.DeleteFunc(n.Sent, func(s sent) bool {
		age := round.Now.Sub(time.UnixMilli(s.At))
		return age < 0 || age >= max(time.Minute, round.Rules.PaneGap)
	})
	subjects = slices.DeleteFunc(slices.Clone(subjects), func(s Subject) bool { return !s.isNews(round.Now) })
	for _, s := range subjects {
		key := markKey(s.Record, round.Now)
		if n.Episodes[key] = before[key]; before[key] == nil {
			n.Episodes[key] = &episode{Arrived: round.Now.UnixMilli()}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(before)) {
		if n.Episodes[key] == nil {
			round.withdraw(key, before[key])
		}
	}
	for _, s := range subjects {
		key := markKey(s.Record, round.Now)
		e := n.Episodes[key]
		if s.Seen {
			round.withdraw(key, e)
		}
		if e.Outcome == "" || e.Outcome == rateLimit {
			n.notify(round, s, e)
		}
		n.remind(round, s, e)
	}
}

// isNews leaves out a limit that has reset, and whatever only the user's own mark has lit.
func (s Subject) isNews(now time.Time) bool {
	return s.State.Spec().Need > 0 && s.Unmarked(now).State == s.State && (!s.Unread || !s.Shell)
}

// WasAnnounced says that a record's notice has been sent, and not by the glue of this client's terminal.
func (n *Notices) WasAnnounced(r Record, client int, now time.Time) bool {
	e := n.Episodes[markKey(r, now)]
	return e != nil && (e.Outcome == Notified || e.Outcome == leftToGlue && !slices.Contains(e.Readers, client))
}

func (n *Notices) notify(round *Round, s Subject, e *episode) {
	due := time.UnixMilli(e.Arrived)
	if s.State == protocol.Done {
		// The agent may go straight on to a queued prompt.
		due = due.Add(round.Rules.DoneLasts)
	}
	switch {
	case !slices.Contains(round.Rules.States, s.State):
		round.hold(s, e, switchedOff)
	case s.State == protocol.Done && time.Duration(s.Worked)*time.Second < round.Rules.DoneWorked:
		round.hold(s, e, tooShort)
	case s.Seen || s.Unread:
		round.hold(s, e, lookedAt)
	case !round.reached(due):
	case s.Notified || len(s.Readers) > 0:
		e.Outcome, e.Readers = leftToGlue, s.Readers
	case len(s.MaybeReaders) > 0 && !round.reached(due.Add(glueGrace)):
	case e.Outcome == "" && round.InJournal(s.Record, Notified, Held):
		e.Outcome, e.Readers = leftToGlue, s.MaybeReaders
	case s.LookedAt:
		round.hold(s, e, lookedAt)
	case !round.CanSend:
		round.hold(s, e, NoDesktop)
	case !round.reached(n.freeAt(round.Rules, s.ID)):
		round.hold(s, e, rateLimit)
	default:
		e.Outcome = Notified
		n.send(round, s, e, Notified)
	}
}

// remind does not ask whether the pane has the focus, because the user may have walked away from it.
func (n *Notices) remind(round *Round, s Subject, e *episode) {
	switch {
	case round.Rules.RemindAfter == 0 || !round.CanSend || e.Reminded || s.Seen || s.Unread || s.State == protocol.Limited:
	case e.Outcome == switchedOff || e.Outcome == tooShort:
	case !round.reached(time.UnixMilli(e.Arrived).Add(round.Rules.RemindAfter)):
	case len(s.Readers) > 0 && !round.HasCommand:
	case round.InJournal(s.Record, Reminded):
		e.Reminded = true
	case round.reached(n.freeAt(round.Rules, "")):
		e.Reminded = true
		n.send(round, s, e, Reminded)
	}
}

// freeAt is when the limits on the rate allow a pane's next notice.
func (n *Notices) freeAt(rules NoticeRules, pane string) time.Time {
	var at int64
	if full := len(n.Sent) - max(rules.MaxPerMinute, 1); full >= 0 {
		at = n.Sent[full].At + time.Minute.Milliseconds()
	}
	for _, s := range n.Sent {
		if s.Pane == pane {
			at = max(at, s.At+rules.PaneGap.Milliseconds())
		}
	}
	return time.UnixMilli(at)
}

func (n *Notices) send(round *Round, s Subject, e *episode, event string) {
	key := markKey(s.Record, round.Now)
	round.withdraw(key, e)
	e.HasBanner = true
	n.Sent = append(n.Sent, sent{s.ID, round.Now.UnixMilli()})
	round.Notices = append(round.Notices, Notice{
		Record: s.Record, Event: event, Banner: key, Title: title(s.Entry, event == Reminded), Body: body(s.Record, round.Host, round.Now),
	})
}

// hold leaves the journal to the glue, where there is some.
func (round *Round) hold(s Subject, e *episode, reason string) {
	if e.Outcome != reason && len(s.Readers) == 0 {
		round.Notices = append(round.Notices, Notice{Record: s.Record, Event: Held, Reason: reason})
	}
	e.Outcome = reason
}

func (round *Round) withdraw(key string, e *episode) {
	if e.HasBanner {
		e.HasBanner = false
		round.Notices = append(round.Notices, Notice{Event: Withdrawn, Banner: key})
	}
}

// reached says that a moment has come. If it has not, the round asks for another then.
func (round *Round) reached(moment time.Time) bool {
	if !moment.After(round.Now) {
		return true
	}
	if round.Next.IsZero() || moment.Before(round.Next) {
		round.Next = moment
	}
	return false
}

// IsBusy says that one of the entries is work for which the machine should stay awake.
func IsBusy(entries []Entry) bool {
	return slices.ContainsFunc(entries, func(e Entry) bool { return isBusy(e.State) })
}
