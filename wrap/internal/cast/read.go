// Package cast reads and writes asciicast v2 recordings.
package cast

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits of a recording that is read.
const (
	MaxLine   = 16 << 20
	maxLength = 10 * 365 * 24 * time.Hour
)

// The kinds of event.
const (
	Output = "o"
	Input  = "i"
	Resize = "r"
	Marker = "m"
)

// Header is a recording's first line.
type Header struct {
	Version int `json:"version"`
	Width   int `json:"width"`
	Height  int `json:"height"`
	// Timestamp is the start, in Unix seconds.
	Timestamp float64            `json:"timestamp,omitempty"`
	Command   string             `json:"command,omitempty"`
	Env       map[string]*string `json:"env,omitempty"`
	// AW holds the settings of the wrapper that made the recording.
	AW json.RawMessage `json:"aw,omitempty"`
}

// Event is one later line.
type Event struct {
	At   time.Duration
	Kind string
	Data string
}

// Size reads the data of a Resize.
func (e Event) Size() (cols, rows int, err error) {
	if _, err := fmt.Sscanf(e.Data, "%dx%d", &cols, &rows); err != nil {
		return 0, 0, errors.New(`a resize must read "COLSxROWS"`)
	}
	return cols, rows, nil
}

// ErrCutShort says that the last line is incomplete, as when the recorder was killed. All before it was read.
var ErrCutShort = errors.New("the recording stops in the middle of an event")

// Reader streams a recording.
type Reader struct {
	Header
	lines  *bufio.Reader
	number int
}

// NewReader reads the header of a recording, which may be compressed with gzip.
func NewReader(source io.Reader) (*Reader, error) {
	buffered := bufio.NewReader(source)
	source = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if source, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	r := &Reader{lines: bufio.NewReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))}
	line, err := r.line()
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty; make a recording with aw wrap --record")
	case err != nil:
		return nil, err
	}
	if err = json.Unmarshal(line, &r.Header); err == nil && r.Version == 0 {
		err = errors.New("it has no version")
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("line %d is not an asciicast header (%w); make a recording with aw wrap --record", r.number, err)
	case r.Version != 2:
		return nil, fmt.Errorf("it is asciicast v%d; convert it with asciinema convert -f asciicast-v2", r.Version)
	}
	return r, nil
}

// line skips blank lines and comments.
func (r *Reader) line() ([]byte, error) {
	var line []byte
	for {
		part, unfinished, err := r.lines.ReadLine()
		if err != nil && (line == nil || !errors.Is(err, io.EOF)) {
			return nil, err
		}
		if line = append(line, part...); len(line) > MaxLine {
			return nil, fmt.Errorf("line %d is longer than %d MiB; split the event", r.number+1, MaxLine>>20)
		}
		if unfinished {
			continue
		}
		r.number++
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' {
			return line, nil
		}
		line = nil
	}
}

// Events yields the events until the end or the first error. Their times never go back.
func (r *Reader) Events() iter.Seq2[Event, error] {
	return func(yield func(Event, error) bool) {
		var latest time.Duration
		for {
			event, err := r.next()
			if errors.Is(err, io.EOF) {
				return
			}
			latest = max(latest, event.At)
			event.At = latest
			if !yield(event, err) || err != nil {
				return
			}
		}
	}
}

func (r *Reader) next() (Event, error) {
	line, err := r.line()
	if err != nil {
		return Event{}, err
	}
	event, err := parseEvent(line)
	if err == nil {
		return event, nil
	}
	number, unfinished := r.number, line[0] == '[' && !json.Valid(line)
	if _, after := r.line(); unfinished && errors.Is(after, io.EOF) {
		err = ErrCutShort
	}
	return Event{}, fmt.Errorf("line %d: %w", number, err)
}

func parseEvent(line []byte) (Event, error) {
	var (
		event   Event
		seconds float64
	)
	fields := [...]any{&seconds, &event.Kind, &event.Data} // An array, so that further fields take no memory.
	if err := json.Unmarshal(line, &fields); err != nil || fields[2] == nil {
		return event, errors.New(`an event must read [SECONDS, "KIND", "DATA"]`)
	}
	if seconds < 0 || seconds > maxLength.Seconds() {
		return event, fmt.Errorf("the time %g is out of range; times are seconds from the start", seconds)
	}
	event.At = time.Duration(seconds*1e6+0.5) * time.Microsecond
	if event.Kind == Resize {
		_, _, err := event.Size()
		return event, err
	}
	return event, nil
}
