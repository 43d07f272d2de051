package deck

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"
)

// The other screen, with no cursor and no wrapping, and clicks reported in the SGR form.
const (
	enterModes = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h"
	leaveModes = "\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[?25h\x1b[?1049l"
)

// screen is the terminal while aw top has it.
type screen struct {
	cooked *term.State
	drawn  []string
}

func (s *screen) enter() error {
	if !term.IsTerminal(int(os.Stdin.Fd())) || !term.IsTerminal(int(os.Stdout.Fd())) {
		return errors.New("top needs a terminal; in a script or a pipe use aw list")
	}
	var err error
	if s.cooked, err = term.MakeRaw(int(os.Stdin.Fd())); err != nil {
		return err
	}
	s.drawn = nil
	_, err = os.Stdout.WriteString(enterModes)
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
func (s *screen) draw(lines []string) error {
	var out strings.Builder
	for i, line := range lines {
		if i >= len(s.drawn) || s.drawn[i] != line {
			fmt.Fprintf(&out, "\x1b[%d;1H\x1b[2K%s", i+1, line)
		}
	}
	s.drawn = lines
	if out.Len() == 0 {
		return nil
	}
	_, err := os.Stdout.WriteString("\x1b[?2026h" + out.String() + "\x1b[?2026l")
	return err
}

// typed delivers what is read from the terminal, and is closed when the terminal is.
func typed() <-chan string {
	chunks := make(chan string)
	go func() {
		defer close(chunks)
		buffer := make([]byte, 1024)
		for {
			n, err := os.Stdin.Read(buffer)
			if err != nil {
				return
			}
			chunks <- string(buffer[:n])
		}
	}()
	return chunks
}
