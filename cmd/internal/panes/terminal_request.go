package panes

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"time"

	"aw/emit"
)

const (
	// requestLimit is longer than the glue waits for a tmux or for the desktop.
	requestLimit = 4 * time.Second
	checkEvery   = 3 * time.Millisecond
	// ringEvery is how often a request that the glue has not taken is announced again.
	ringEvery = 250 * time.Millisecond
)

// request is a file that the glue takes and answers. Only the user's own processes can write in its folder.
type request struct {
	Do string `json:"do"`
	// ID ends the name of the file for the answer.
	ID string `json:"id"`
	// Expires keeps the glue from acting late, for a sender that was killed. It is in Unix seconds.
	Expires int64        `json:"expires"`
	Pane    string       `json:"pane"`
	State   emit.State   `json:"state,omitempty"`
	Episode string       `json:"episode,omitempty"`
	Tmux    *requestTmux `json:"tmux,omitempty"`
	Above   int          `json:"above,omitempty"`
	Split   bool         `json:"split,omitempty"`
	Argv    []string     `json:"argv,omitempty"`
}

type requestTmux struct {
	Host   string `json:"host"`
	Socket string `json:"socket"`
	Pane   string `json:"pane"`
}

type answer struct {
	OK     bool
	Error  string
	Screen string
	Panes  []Listed
}

// terminalPane is the Control of a pane in kitty or WezTerm.
type terminalPane struct {
	terminal terminal
	id       string
}

func (p terminalPane) Focus(ctx context.Context, record Record) error {
	_, err := p.terminal.ask(ctx, p.about("focus", record))
	return err
}

func (p terminalPane) MarkUnread(ctx context.Context, record Record) error {
	_, err := p.terminal.ask(ctx, p.about("unread", record))
	return err
}

func (p terminalPane) Screen(ctx context.Context) ([]string, error) {
	a, err := p.terminal.ask(ctx, request{Do: "screen", Pane: p.id})
	if err != nil {
		return nil, err
	}
	// WezTerm ends its lines with CR LF, and names the character set before each change of colour.
	return strings.Split(strings.TrimSuffix(strings.NewReplacer("\r", "", "\x1b(B", "").Replace(a.Screen), "\n"), "\n"), nil
}

func (p terminalPane) about(do string, record Record) request {
	r := request{Do: do, Pane: p.id, State: record.State, Episode: record.Episode}
	if in := record.Tmux; in != nil {
		r.Tmux = &requestTmux{in.Host, in.Socket, in.Pane}
	}
	return r
}

// ask returns no error only if the glue has said that the thing is done.
func (t terminal) ask(ctx context.Context, r request) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	r.ID, r.Expires = rand.Text(), time.Now().Add(requestLimit).Unix()+1
	a, err := t.exchange(ctx, r)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return a, fmt.Errorf("%s has closed", t)
	case errors.Is(err, context.DeadlineExceeded):
		return a, fmt.Errorf("%s did not answer; run aw doctor in it", t)
	case err == nil && !a.OK:
		return a, errors.New(emit.Line(a.Error, 200))
	}
	return a, err
}

func (t terminal) exchange(ctx context.Context, r request) (a answer, err error) {
	// The glue writes only into a file that exists, so a late answer leaves nothing behind.
	draft, reply, slot := t.path("draft-"+r.ID), t.path("answer-"+r.ID), t.path("request")
	defer os.Remove(draft)
	defer os.Remove(reply)
	text, _ := json.Marshal(r) // Strings and numbers cannot fail.
	if err := errors.Join(os.WriteFile(draft, text, 0o600), os.WriteFile(reply, nil, 0o600)); err != nil {
		return a, err
	}
	defer func() {
		if isLinked(draft, slot) {
			_ = os.Remove(slot)
		}
	}()
	var rung time.Time
	for isPosted := false; ; {
		// The link fails while another sender's request is there. The bell then makes the glue take that one.
		if !isPosted && os.Link(draft, slot) == nil {
			isPosted, rung = true, time.Time{}
		}
		if time.Since(rung) > ringEvery && (!isPosted || isLinked(draft, slot)) {
			rung = time.Now()
			if err := t.ring(); err != nil {
				return a, err
			}
		}
		if text, err = readBounded(reply); err != nil {
			return a, err
		}
		if bytes.HasSuffix(text, []byte("\n")) {
			err = json.Unmarshal(text, &a)
			return a, err
		}
		select {
		case <-ctx.Done():
			return a, ctx.Err()
		case <-time.After(checkEvery):
		}
	}
}

func isLinked(a, b string) bool {
	first, errA := os.Lstat(a)
	second, errB := os.Lstat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// ring wakes the glue, but never through a pane.
func (t terminal) ring() error {
	l, err := t.readListing()
	if err != nil {
		return err
	}
	conn, err := t.dial(l)
	if err != nil {
		return err
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(ringEvery))
	if t.host == "kitty" {
		_, err = conn.Write([]byte("\x1b]2;ring\a")) // templates/kitty/bell.py says why it is a title.
	} else if _, err = conn.Write(wezTermBell(l.Window)); err == nil {
		_, _ = conn.Read(make([]byte, 256)) // WezTerm logs an error if nobody takes its reply.
	}
	if errors.Is(err, os.ErrDeadlineExceeded) || errors.Is(err, syscall.EAGAIN) {
		return nil // The terminal is busy, and has earlier rings to hear.
	}
	return err
}

// wezTermBell is the message that `wezterm cli set-window-title` sends. WezTerm's Lua can listen to no socket, but a new title
// raises an event. The glue then puts the old title back.
func wezTermBell(window uint64) []byte {
	const serial, windowTitleChanged = 1, 57
	title := "aw-request-" + rand.Text()[:4] // WezTerm ignores a title that the window has already.
	body := binary.AppendUvarint([]byte{serial, windowTitleChanged}, window)
	body = append(binary.AppendUvarint(body, uint64(len(title))), title...)
	return append(binary.AppendUvarint(nil, uint64(len(body))), body...)
}
