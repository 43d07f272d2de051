package wrap

import (
	"time"

	"aw/emit"
	"aw/wrap/internal/engine"
)

const glueLog = emit.LogFile[Notice]("glue.jsonl")

// Notice is a line of the log in which a terminal's glue notes what the user has seen, and what it has notified.
// It has the time T, the Episode and its State, the Event, and the Reason why a notification was held back.
type Notice = engine.Notice

// These are the events that mark an episode.
const (
	seenEvent   = "seen"
	unreadEvent = "unread"
)

// Notices returns all that the glue has noted, oldest first.
func Notices() []Notice { return glueLog.Read() }

// addMarks gives each agent the user's latest mark on its episode.
func addMarks(agents []Agent, now time.Time) {
	if len(agents) == 0 {
		return
	}
	marks := map[string]string{}
	for _, notice := range Notices() {
		if notice.Episode != "" && (notice.Event == seenEvent || notice.Event == unreadEvent) {
			marks[notice.Episode] = notice.Event
		}
	}
	for i, agent := range agents {
		if mark, found := marks[agent.Record().Read(now).Episode]; found {
			agents[i].Seen, agents[i].unread = mark == seenEvent, mark == unreadEvent
		}
	}
}

// MarkSeen notes that the user has looked at the agent's episode. It needs only Info.
func (a Agent) MarkSeen() error { return a.mark(seenEvent) }

// MarkUnread notes that the user wants the agent's episode lit again. Lists go by that note.
func (a Agent) MarkUnread() error { return a.mark(unreadEvent) }

func (a Agent) mark(event string) error {
	if a.Episode == "" {
		return nil
	}
	now := time.Now()
	unmarked := emit.Record{Info: a.Info}.Read(now) // The glue files its marks under the state that has none.
	return glueLog.Append(Notice{T: float64(now.Unix()), Episode: unmarked.Episode, Event: event, State: string(unmarked.State)})
}
