package engine

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"aw/emit"
	"aw/wrap/internal/cast"
)

// Event is one thing that happened to a wrapped program. Its data has the form that it has in a recording,
// so that a live run and a replay give the engine the same bytes.
type Event struct {
	At   time.Time
	Kind Kind
	Data []byte
}

// Kind says what an event is, and what its data holds.
type Kind string

// These kinds are asciicast's own.
const (
	Output Kind = cast.Output
	Input  Kind = cast.Input
	// Resize holds COLSxROWS.
	Resize Kind = cast.Resize
)

// These kinds are recorded as markers that begin with their name. A marker may also be somebody's note,
// so a new kind needs the prefix "aw:".
const (
	// Hook holds a hook's JSON payload, after the name of its agent if that is not the wrapped one.
	Hook Kind = "hook"
	// Report holds the word of `aw state`, and its message.
	Report  Kind = "report"
	Suspend Kind = "suspended"
	Resume  Kind = "resumed"
	// Exit holds "clean", "stopped", or "failed" and a message.
	Exit Kind = "aw:exit"
	// Look has the screen read at once, before aw types into it.
	Look Kind = "aw:look"
	// Unsent says that an Enter of aw's own has submitted nothing, so no turn is to be guessed from it.
	Unsent Kind = "aw:unsent"
	// HeldUp and Released enclose a time in which aw could not hear the program, so that its silence means nothing.
	HeldUp   Kind = "aw:held-up"
	Released Kind = "aw:released"
	// Skip holds a length of time in which the screen is not read, because reading it has fallen behind.
	Skip Kind = "aw:skip"
	// Lost holds a count of bytes that the wrapper had no room for.
	Lost Kind = "aw:lost"
	// Fault starts the engine afresh after a panic.
	Fault Kind = "aw:fault"
)

var markerKinds = []Kind{Hook, Report, Suspend, Resume, Exit, Look, Unsent, HeldUp, Released, Skip, Lost, Fault}

// The first words of an Exit.
const (
	exitClean   = "clean"
	exitStopped = "stopped"
	exitFailed  = "failed"
)

// ResizeData returns the data of a Resize.
func ResizeData(cols, rows int) []byte { return fmt.Appendf(nil, "%dx%d", cols, rows) }

// ReportData returns the data of a Report.
func ReportData(state emit.State, message string) []byte {
	return []byte(string(state) + " " + message)
}

// HookData returns the data of a Hook that agent sent to the wrapper of wrapped.
func HookData(wrapped, agent string, payload []byte) []byte {
	if agent == wrapped {
		return payload
	}
	return slices.Concat([]byte(agent+" "), payload)
}

// cutHook undoes HookData.
func cutHook(wrapped string, data []byte) (agent string, payload []byte) {
	start := max(bytes.IndexAny(data, "{["), 0)
	if name := bytes.TrimSpace(data[:start]); len(name) > 0 {
		return string(name), data[start:]
	}
	return wrapped, data
}

// ExitData returns the data of an Exit. The signal is 0 if none killed the program.
func ExitData(code int, signal syscall.Signal) []byte {
	requestsToEnd := []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGPIPE}
	switch {
	case slices.Contains(requestsToEnd, signal), signal == 0 && slices.Contains(requestsToEnd, syscall.Signal(code-128)):
		return []byte(exitStopped)
	case signal != 0:
		return []byte(exitFailed + " killed by " + cmp.Or(unix.SignalName(signal), signal.String()))
	case code != 0:
		return []byte(exitFailed + " exited with code " + strconv.Itoa(code))
	}
	return []byte(exitClean)
}

// Recorded returns the event as a line of a recording that began at start.
func (e Event) Recorded(start time.Time) cast.Event {
	line := cast.Event{At: e.At.Sub(start), Kind: string(e.Kind), Data: string(e.Data)}
	if slices.Contains(markerKinds, e.Kind) {
		line.Kind, line.Data = cast.Marker, string(e.Kind)
		if len(e.Data) > 0 {
			line.Data += " " + string(e.Data)
		}
	}
	return line
}

// eventOf undoes Recorded. A line that means nothing to the engine gives an event of no kind.
func eventOf(line cast.Event, start time.Time) Event {
	event := Event{At: start.Add(line.At)}
	switch line.Kind {
	case cast.Output, cast.Input, cast.Resize:
		event.Kind, event.Data = Kind(line.Kind), []byte(line.Data)
	case cast.Marker:
		if word, rest, _ := strings.Cut(line.Data, " "); slices.Contains(markerKinds, Kind(word)) {
			event.Kind, event.Data = Kind(word), []byte(rest)
		}
	}
	return event
}
