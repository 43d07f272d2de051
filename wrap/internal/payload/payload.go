// Package payload reads the JSON that an agent hands to its hooks.
//
// A payload can hold a whole file or conversation, while rules read only short fields. A hook has less than a second,
// and encoding/json needs most of that for 30 MB, so a large payload is cut down as it streams past.
package payload

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

const (
	// MaxBytes is the largest payload that is read.
	MaxBytes = 256 << 20
	// wholeBytes is the size up to which a payload is kept as it is.
	wholeBytes = 32 << 10

	// These bound what is kept of a larger one.
	// A text keeps more than a message holds, even if each of its characters is written as an escape.
	maxText    = 6 << 10
	maxEntries = 64
	maxDepth   = 6
	// outermostRoom is the room for the outermost object's members. Each level within has half that of the one
	// around it, so that one bulky member cannot crowd out those that follow it.
	outermostRoom = 128 << 10

	// maxLong bounds the texts that ReadWithTexts returns whole, all together and as JSON.
	maxLong = 1 << 20
	// leastCut is less than is left of any text that aw or one of its plugins has cut.
	leastCut = 1000
)

// HasCut says that a text in a payload may have been cut.
func HasCut(payload []byte) bool {
	return len(payload) > leastCut && bytes.Contains(payload, []byte(`…"`))
}

// Start returns what is surely the start of a text from a payload, and says whether the rest may have been cut off.
func Start(text string) (start string, mayBeCut bool) {
	start, hasMark := strings.CutSuffix(text, "…")
	return strings.TrimSuffix(start, "\ufffd"), hasMark && len(start) >= leastCut // The cut may have parted a pair of escapes.
}

// Read returns the JSON object or array at the start of source, without waiting for what follows it. Of a large one it
// returns only the start of each text and of each list.
func Read(source io.Reader) (json.RawMessage, error) {
	payload, _, err := ReadWithTexts(source)
	return payload, err
}

// ReadWithTexts is Read, and also returns whole the long texts of the outermost object, since one may be the agent's reply.
func ReadWithTexts(source io.Reader) (json.RawMessage, []string, error) {
	var start head
	c := cutter{in: bufio.NewReaderSize(io.TeeReader(io.LimitReader(source, MaxBytes), &start), wholeBytes)}
	err := errNotJSON
	if first := c.token(); first == '{' || first == '[' {
		err = c.container(0, first)
	}
	if size := start.size - c.in.Buffered(); size <= wholeBytes {
		c.out = bytes.TrimSpace(start.bytes[:size])
	}
	if err == nil && !json.Valid(c.out) {
		err = errNotJSON
	}
	if err != nil {
		return nil, nil, fmt.Errorf("a hook's payload must be a JSON object of up to %d MiB: %w", MaxBytes>>20, err)
	}
	return c.out, c.long, nil
}

var errNotJSON = errors.New("this one is malformed or cut short")

// head keeps the first wholeBytes of what is written to it, and counts it all.
type head struct {
	bytes []byte
	size  int
}

func (h *head) Write(p []byte) (int, error) {
	h.bytes = append(h.bytes, p[:min(len(p), wholeBytes-len(h.bytes))]...)
	h.size += len(p)
	return len(p), nil
}

// cutter copies a JSON value without its bulk. It only finds where values end: Read checks the syntax of what is kept.
type cutter struct {
	in  *bufio.Reader
	out []byte
	// long has the texts that are kept whole, and longSize counts their bytes.
	long     []string
	longSize int
}

// token returns the next byte that is not white space, or 0 at the end.
func (c *cutter) token() byte {
	for {
		if b, _ := c.in.ReadByte(); b != ' ' && b != '\n' && b != '\r' && b != '\t' {
			return b
		}
	}
}

// container copies the object or array whose opening bracket has just been read.
func (c *cutter) container(depth int, opener byte) (err error) {
	if depth > maxDepth {
		c.out = append(c.out, "null"...)
		return c.skipContainer()
	}
	start, closer := len(c.out), opener+2 // In ASCII, each closing bracket is two after its opening one.
	c.out = append(c.out, opener)
	for entries := 1; err == nil; {
		switch b, size := c.token(), len(c.out)-start; {
		case b == 0, size > 4*outermostRoom: // The input has ended, or goes on and on with no comma.
			return errNotJSON
		case b == '"':
			err = c.text(depth == 0)
		case b == '{', b == '[':
			err = c.container(depth+1, b)
		case b == ',' && (size > outermostRoom>>depth || opener == '[' && entries == maxEntries):
			c.out = append(c.out, closer)
			return c.skipContainer()
		default:
			if c.out = append(c.out, b); b == closer {
				return nil
			} else if b == ',' {
				entries++
			}
		}
	}
	return err
}

// skipContainer reads to the end of the object or array that is open.
func (c *cutter) skipContainer() error {
	for open := 1; open > 0; {
		switch c.token() {
		case 0:
			return errNotJSON
		case '{', '[':
			open++
		case '}', ']':
			open--
		case '"':
			if _, err := c.readText(nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// text copies the start of a string whose opening quote has been read, and marks a cut with an ellipsis.
// It never cuts an escape or a character in two.
func (c *cutter) text(keepWhole bool) error {
	start := len(c.out)
	c.out = append(c.out, '"')
	for end := len(c.out) + maxText; len(c.out) < end; {
		r, _, err := c.in.ReadRune()
		if err != nil {
			return errNotJSON
		}
		if c.out = utf8.AppendRune(c.out, r); r == '"' {
			return nil
		}
		if r == '\\' && c.copyByte() == 'u' {
			for range len("00e9") {
				c.copyByte()
			}
		}
	}
	var whole []byte
	if keepWhole {
		whole = bytes.Clone(c.out[start:])
	}
	if next, _ := c.in.Peek(1); string(next) != `"` {
		c.out = append(c.out, "…"...)
	}
	c.out = append(c.out, '"')
	whole, err := c.readText(whole)
	if text := ""; whole != nil && json.Unmarshal(whole, &text) == nil {
		c.long, c.longSize = append(c.long, text), c.longSize+len(whole)
	}
	return err
}

func (c *cutter) copyByte() byte {
	b, _ := c.in.ReadByte()
	c.out = append(c.out, b)
	return b
}

// readText reads to the end of the string that is open. Nearly all of a large payload goes through this loop.
// It appends what it reads to kept, unless that is nil. It returns nil if there is no room for it all.
func (c *cutter) readText(kept []byte) ([]byte, error) {
	for escaped, ended := false, false; !ended; {
		chunk, err := c.in.Peek(max(c.in.Buffered(), 1))
		if err != nil {
			return nil, errNotJSON
		}
		for i, b := range chunk {
			if ended = b == '"' && !escaped; ended {
				chunk = chunk[:i+1]
				break
			}
			escaped = b == '\\' && !escaped
		}
		if kept != nil && c.longSize+len(kept)+len(chunk) <= maxLong {
			kept = append(kept, chunk...)
		} else {
			kept = nil
		}
		_, _ = c.in.Discard(len(chunk))
	}
	return kept, nil
}
