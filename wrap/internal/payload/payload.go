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
	maxText    = 1000
	maxEntries = 64
	maxDepth   = 6
	// outermostRoom is the room for the outermost object's members. Each level within has half that of the one
	// around it, so that one bulky member cannot crowd out those that follow it.
	outermostRoom = 128 << 10
)

// Read returns the first JSON value of source, without waiting for what follows it. Of a large value it
// returns only the start of each text and of each list.
func Read(source io.Reader) (json.RawMessage, error) {
	var start head
	c := cutter{in: bufio.NewReaderSize(io.TeeReader(io.LimitReader(source, MaxBytes), &start), wholeBytes)}
	err := c.value(0, c.token())
	if size := start.size - c.in.Buffered(); size <= wholeBytes {
		c.out = bytes.TrimSpace(start.bytes[:size])
	}
	if err == nil && !json.Valid(c.out) {
		err = errNotJSON
	}
	if err != nil {
		return nil, fmt.Errorf("a hook's payload must be JSON of up to %d MiB: %w", MaxBytes>>20, err)
	}
	return c.out, nil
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
}

// token returns the next byte that is not white space, or 0 at the end.
func (c *cutter) token() byte {
	for {
		if b, _ := c.in.ReadByte(); b != ' ' && b != '\n' && b != '\r' && b != '\t' {
			return b
		}
	}
}

// value copies the value whose first byte has just been read.
func (c *cutter) value(depth int, first byte) error {
	switch {
	case first == 0:
		return errNotJSON
	case first == '"':
		return c.text()
	case first != '{' && first != '[':
		c.literal(first)
		return nil
	case depth > maxDepth:
		c.out = append(c.out, "null"...)
		return c.skipContainer()
	}
	return c.container(depth, first)
}

func (c *cutter) container(depth int, opener byte) error {
	start, closer := len(c.out), opener+2 // In ASCII, each closing bracket is two after its opening one.
	c.out = append(c.out, opener)
	for entries := 1; ; {
		switch b := c.token(); {
		case b == closer:
			c.out = append(c.out, closer)
			return nil
		case len(c.out)-start > 4*outermostRoom:
			return errNotJSON // No comma has come in all that time.
		case b == ',' && (len(c.out)-start > outermostRoom>>depth || opener == '[' && entries == maxEntries):
			c.out = append(c.out, closer)
			return c.skipContainer()
		case b == ',':
			entries++
			c.out = append(c.out, b)
		case b == ':':
			c.out = append(c.out, b)
		default:
			if err := c.value(depth+1, b); err != nil {
				return err
			}
		}
	}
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
			if err := c.skipText(); err != nil {
				return err
			}
		}
	}
	return nil
}

// text copies the start of a string whose opening quote has been read. It never cuts an escape or a character in two.
func (c *cutter) text() error {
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
	c.out = append(c.out, '"')
	return c.skipText()
}

func (c *cutter) copyByte() byte {
	b, _ := c.in.ReadByte()
	c.out = append(c.out, b)
	return b
}

// skipText reads to the end of the string that is open. Nearly all of a large payload goes through this loop.
func (c *cutter) skipText() error {
	for escaped := false; ; {
		chunk, err := c.in.Peek(max(c.in.Buffered(), 1))
		if err != nil {
			return errNotJSON
		}
		for i, b := range chunk {
			if b == '"' && !escaped {
				_, err := c.in.Discard(i + 1)
				return err
			}
			escaped = b == '\\' && !escaped
		}
		_, _ = c.in.Discard(len(chunk))
	}
}

// literal copies a number, true, false or null.
func (c *cutter) literal(first byte) {
	c.out = append(c.out, first)
	for range maxText {
		if next, err := c.in.Peek(1); err != nil || strings.IndexByte(",]} \t\r\n", next[0]) >= 0 {
			return
		}
		c.copyByte()
	}
}
