package plain

import (
	"os"
	"slices"
	"strconv"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/notify"
)

// agentsLead is how long before aw learns of a state the agent may have sent its own notice of it.
const agentsLead = 3 * time.Second

// stillThere is how long after a key, or after the start, the user is taken to see the agent exit.
const stillThere = 2 * time.Second

// byCommand stands for the user's own command, which comes before all other ways.
const byCommand = "command"

// courier sends notices in the way that suits a terminal.
type courier struct {
	options  notify.Options
	way      string
	rings    bool
	isRemote bool
}

// courier takes the terminal's own way unless it has turned out not to have it.
func (r *Reader) courier() courier {
	t := r.terminal
	if t.notices == byOSC99 && r.answers.askedNotices && !r.answers.takesNotices {
		t.notices = byDesktop
	}
	return t.courier(r.options.Notices, r.hasDesktop.Load())
}

func (t terminal) courier(options notify.Options, hasDesktop bool) courier {
	c := courier{options: options, way: t.notices, rings: t.has(bell), isRemote: t.isRemote}
	switch {
	case c.way == byNothing || t.hasGlue:
		return courier{options: options, way: byNothing}
	case len(options.Command) > 0:
		c.way = byCommand
	case c.way != byDesktop || !t.isRemote && hasDesktop:
	case t.mayRing || c.rings:
		c.way = byBell
	default:
		c.way = byNothing
	}
	return c
}

func (c courier) canSend() bool { return c.way != byNothing && len(c.options.States) > 0 }

// send carries out one of the board's decisions. write leads to the terminal.
func (c courier) send(n board.Notice, click []string, write func([]byte)) {
	var sequence string
	switch n.Event {
	case board.Withdrawn:
		sequence = closeSequence(c.way, n)
	case board.Notified, board.Reminded:
		if sequence = noticeSequence(c.way, n); c.rings || c.way == byBell {
			sequence += "\a"
		}
	}
	if sequence != "" {
		write([]byte(sequence))
	}
	if c.way == byDesktop || c.way == byCommand {
		notify.Send(c.options, n, os.Getpid(), click)
	} else {
		notify.Finish(c.options, n)
	}
}

// subjects returns what the board is to decide about, if anything. since is when the reader first had its episode.
func (r *Reader) subjects(e board.Entry, since time.Time, looking sight, now time.Time) []board.Subject {
	// A wrapper further in announces its own end, but not the end of the program that it ran in, such as ssh.
	if e.State == "" || r.agent.innerDoes(noticesJob) && !e.Ended || r.agent.innerLeftAt.After(since.Add(-agentsLead)) {
		return nil
	}
	// Warp makes a notice of each event of an agent, whoever has sent it.
	byWarp := r.uses(agentStatus, e.Record) || r.terminal.has(agentStatus) && slices.Contains(r.agent.speaks, agentStatus)
	byAgent := r.agent.notifiedAt.After(since.Add(-agentsLead)) && r.agent.notifiedAt.After(r.attention.touchedAt)
	e.Notified = (byWarp || byAgent) && len(r.options.Notices.Command) == 0
	// A program switches focus reports off before it exits, or never had them on.
	justLeft := e.Ended && now.Sub(r.attention.touchedAt) < stillThere && (r.attention.hasFocus || !r.knowsFocus())
	return []board.Subject{{Entry: e, LookedAt: looking == inSight || justLeft}}
}

// focusCommand is what a click on a banner runs.
func focusCommand(agentPID int) []string {
	self, err := os.Executable()
	if err != nil {
		return nil
	}
	return []string{self, "focus", strconv.Itoa(agentPID)}
}
