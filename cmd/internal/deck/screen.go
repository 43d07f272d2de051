package deck

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

// The other screen, with no cursor and no wrapping, clicks reported in the SGR form, and pastes and the focus too.
const (
	enterModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h\x1b[?1004h"
	leaveModes = "\x1b[?1004l\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
	// askColors asks for the colours of text and background, and then for the attributes, which every terminal tells.
	askColors = "\x1b]10;?\x1b\\\x1b]11;?\x1b\\\x1b[c"
)

// screen is the terminal while aw top has it.
type screen struct {
	cooked *term.State
	drawn  []string
	cursor *position
}

func (s *screen) enter() error {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("top needs a terminal; in a script or a pipe use aw list")
	}
	var err error
	if s.cooked, err = term.MakeRaw(int(os.Stdin.Fd())); err != nil {
		return err
	}
	s.drawn, s.cursor = nil, nil
	_, err = os.Stdout.WriteString(enterModes + askColors)
	return err
}

func (s *screen) leave() {
	_, _ = os.Stdout.WriteString(leaveModes)
	_ = term.Restore(int(os.Stdin.Fd()), s.cooked)
}

// size takes a terminal that tells none for the usual one.
func (s *screen) size() (width, height int) {
	width, height, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil || width == 0 || height == 0 {
		return 80, 24
	}
	return width, height
}

// draw writes only the lines that have changed.
func (s *screen) draw(f frame) error {
	var out strings.Builder
	lines := make([]string, len(f.lines))
	for i, line := range f.lines {
		if lines[i] = line.String(); i >= len(s.drawn) || s.drawn[i] != lines[i] {
			fmt.Fprintf(&out, "\x1b[%d;1H\x1b[2K%s", i+1, lines[i])
		}
	}
	if f.cursor == nil && s.cursor != nil {
		out.WriteString("\x1b[?25l")
	} else if f.cursor != nil && (out.Len() > 0 || s.cursor == nil || *s.cursor != *f.cursor) {
		fmt.Fprintf(&out, "\x1b[%d;%dH\x1b[?25h", f.cursor.line+1, f.cursor.column+1)
	}
	if s.drawn, s.cursor = lines, f.cursor; out.Len() == 0 {
		return nil
	}
	_, err := os.Stdout.WriteString("\x1b[?2026h" + out.String() + "\x1b[?2026l")
	return err
}

// chunk is one read of the terminal.
type chunk struct {
	data string
	at   time.Time
}

// typed delivers what is read from the terminal, and is closed when the terminal is. It reads on while the deck is busy,
// so that a key has the time at which it was pressed.
func typed() <-chan chunk {
	chunks := make(chan chunk, 1024)
	go func() {
		defer close(chunks)
		buffer := make([]byte, 4096)
		for {
			n, err := os.Stdin.Read(buffer)
			if err != nil {
				return
			}
			chunks <- chunk{string(buffer[:n]), time.Now()}
		}
	}()
	return chunks
}
