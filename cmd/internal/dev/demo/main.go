// Command demo plays recordings of real agents through aw wrap, and draws a tab bar from the
// variables that the wrappers send. With no terminal it prints a line for each change.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"aw/emit"

	"golang.org/x/term"
)

const (
	frameTime = 80 * time.Millisecond
	linger    = 1500 * time.Millisecond
	deadline  = 25 * time.Second
)

// parts are the tabs: each one's recording, and when its prompt starts to be typed.
var parts = []struct {
	agent, recording string
	typesAt          time.Duration
}{
	{"claude", "edit", 1200 * time.Millisecond},
	{"codex", "edit", 2800 * time.Millisecond},
	{"pi", "turn", 1700 * time.Millisecond},
}

func main() {
	var err error
	switch {
	case len(os.Args) == 2 && os.Args[1] == playerFlag:
		err = standInForAgent()
	case len(os.Args) == 3:
		err = run(os.Args[1], os.Args[2], audienceFor(os.Stdout))
	default:
		err = errors.New("usage: demo AW_BINARY RECORDINGS_FOLDER")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(aw, recordings string, show audience) error {
	// The wrappers get a home of their own, so that the user's config and agents stay out of it.
	home, err := os.MkdirTemp("/tmp", "aw-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()

	changes := make(chan change, 256)
	var tabs []*tab
	for _, part := range parts {
		rec, err := readRecording(filepath.Join(recordings, part.agent, part.recording+".cast.gz"))
		if err != nil {
			return err
		}
		tab, err := openTab(aw, home, part.agent, rec, changes)
		if err != nil {
			return err
		}
		defer tab.close()
		go tab.play(ctx, rec.typedAt(part.typesAt))
		tabs = append(tabs, tab)
	}

	show.begin()
	defer show.end()
	return follow(ctx, tabs, changes, show)
}

// audience is a way to show the demo.
type audience interface {
	begin()
	changed(tabs []*tab, which *tab, at time.Duration)
	frame(tabs []*tab, at time.Duration)
	end()
}

func audienceFor(out *os.File) audience {
	if term.IsTerminal(int(out.Fd())) && os.Getenv("TERM") != "dumb" {
		return &window{out: out}
	}
	return &transcript{out: out}
}

// follow shows the tabs until every agent has been done for a moment.
func follow(ctx context.Context, tabs []*tab, changes <-chan change, show audience) error {
	start, frames := time.Now(), time.Tick(frameTime)
	tooLate := time.After(deadline)
	var over <-chan time.Time
	for {
		select {
		case c := <-changes:
			before := c.tab.reading
			if c.tab.reading = c.record.Read(time.Now()); c.tab.reading.State == before.State {
				continue
			}
			show.changed(tabs, c.tab, time.Since(start))
			if !slices.ContainsFunc(tabs, func(t *tab) bool { return t.reading.State != emit.Done }) {
				over, tooLate = time.After(linger), nil
			}
		case <-frames:
			show.frame(tabs, time.Since(start))
		case <-over:
			return nil
		case <-ctx.Done():
			return nil
		case <-tooLate:
			return fmt.Errorf("the wrappers did not all say done within %v", deadline)
		}
	}
}
