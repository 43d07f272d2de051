// Package journal keeps the log of wrappers and hooks. It holds codes, never screen text or messages.
package journal

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"

	"aw/emit"
)

// WrapperLog is the log that all of a user's wrappers and hooks share.
const WrapperLog = emit.LogFile[Entry]("wrap.jsonl")

const maxFrames = 32

// ErrFault is what a user is told of a panic that Guard has logged.
var ErrFault = errors.New("aw has met a fault of its own; aw explain --log has the details")

// Entry is a line of the WrapperLog: a change of an agent's state, or a fault of aw's own.
type Entry struct {
	// T is in Unix seconds, and PID is aw's own.
	T       int64      `json:"t"`
	PID     int        `json:"pid"`
	Agent   string     `json:"agent"`
	Episode string     `json:"episode"`
	State   emit.State `json:"state"`
	Reason  string     `json:"reason"`
	// Fault says which part of aw failed and how. Stack has a line for each call that led there.
	Fault string   `json:"fault,omitempty"`
	Stack []string `json:"stack,omitempty"`
}

// Log adds an entry to the WrapperLog, with the time and this process's id.
func Log(entry Entry) {
	entry.T, entry.PID = time.Now().Unix(), os.Getpid()
	_ = WrapperLog.Append(entry) // There is nowhere else to tell of a log that cannot be written.
}

// Guard does some of aw's own work, and says whether it came to its end. A panic is logged, and goes no further.
func Guard(part string, work func()) (ok bool) {
	defer func() {
		if value := recover(); value != nil {
			Log(Entry{Reason: "fault", Fault: part + ": " + describe(value), Stack: stack()})
		}
	}()
	work()
	return true
}

// describe gives the message of a panic only if Go's runtime wrote it. Any other may quote the screen.
func describe(value any) string {
	if err, ok := value.(error); ok {
		if fromRuntime, ok := errors.AsType[runtime.Error](err); ok {
			return fromRuntime.Error()
		}
	}
	return fmt.Sprintf("a panic with a value of type %T", value)
}

// stack leaves out the arguments that debug.Stack would print, since they can be characters of the screen.
func stack() (lines []string) {
	const ownFrames = 3 // These are runtime.Callers, this function, and Guard's deferred one.
	callers := make([]uintptr, maxFrames)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		lines = append(lines, fmt.Sprintf("%s %s:%d", frame.Function, frame.File, frame.Line))
	}
	return lines
}
