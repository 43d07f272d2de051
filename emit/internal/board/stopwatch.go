package board

import (
	"time"

	"aw/emit/internal/protocol"
)

// keptMS is how long a total outlasts the work. A shell clears `running` just before or just after it raises `attention`.
const keptMS = 2000

// stopwatch times the work of a producer that does not say how long it worked. Its fields are milliseconds.
type stopwatch struct {
	Total    int64 `json:"total,omitempty"`
	Started  int64 `json:"started,omitempty"`
	Finished int64 `json:"finished,omitempty"`
}

func isBusy(state protocol.State) bool { return state == protocol.Working || state == protocol.Running }

// follow runs the watch while the state is busy, and pauses it while the state is waiting.
func (w *stopwatch) follow(state protocol.State, now time.Time) {
	if isBusy(state) {
		if w.Finished != 0 {
			*w = stopwatch{}
		}
		if w.Started == 0 {
			w.Started = now.UnixMilli()
		}
		return
	}
	if w.Started != 0 {
		w.Total, w.Started = w.Total+now.UnixMilli()-w.Started, 0
	}
	if state != protocol.Waiting && w.Finished == 0 {
		w.Finished = now.UnixMilli()
	}
}

func (w *stopwatch) seconds(now time.Time) int64 {
	switch {
	case w.Started != 0:
		return (w.Total + now.UnixMilli() - w.Started) / 1000
	case w.Finished != 0 && now.UnixMilli()-w.Finished > keptMS:
		return 0
	}
	return w.Total / 1000
}

// forget empties a watch that has finished and has nothing to tell.
func (w *stopwatch) forget(now time.Time) {
	if w.Finished != 0 && w.seconds(now) == 0 {
		*w = stopwatch{}
	}
}
