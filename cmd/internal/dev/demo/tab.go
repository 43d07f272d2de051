package main

import (
	"bufio"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"time"

	"aw/emit"

	"github.com/creack/pty"
	"github.com/hinshun/vt10x"
	"golang.org/x/term"
)

// playerFlag makes this program the wrapper's child.
const playerFlag = "--player"

// tab is one aw wrap on a PTY. The demo is its terminal, and its child prints what the demo feeds it.
type tab struct {
	name    string
	reading emit.Reading
	screen  vt10x.Terminal
	wrapper *exec.Cmd
	pty     *os.File
	feed    *os.File
}

// change is what a tab's wrapper has announced.
type change struct {
	tab    *tab
	record emit.Record
}

// standInForAgent copies descriptor 3 to the terminal, and swallows the keys.
func standInForAgent() error {
	if _, err := term.MakeRaw(0); err != nil {
		return err
	}
	go func() { _, _ = io.Copy(io.Discard, os.Stdin) }()
	_, err := io.Copy(os.Stdout, os.NewFile(3, "feed"))
	return err
}

func openTab(aw, home, agent string, rec recording, changes chan<- change) (*tab, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	childsEnd, feed, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childsEnd.Close()
	t := &tab{name: agent, feed: feed, screen: vt10x.New(vt10x.WithSize(rec.Width, rec.Height))}
	t.wrapper = exec.Command(aw, "wrap", "--agent", agent, self, playerFlag)
	t.wrapper.Env = []string{"HOME=" + home, "XDG_RUNTIME_DIR=" + home, "TERM=xterm-256color"}
	t.wrapper.ExtraFiles = []*os.File{childsEnd}
	if t.pty, err = pty.StartWithSize(t.wrapper, &pty.Winsize{Cols: uint16(rec.Width), Rows: uint16(rec.Height)}); err != nil {
		return nil, fmt.Errorf("starting aw wrap: %w", err)
	}
	// Until the wrapper has made it so, the PTY would echo the keys.
	if _, err := term.MakeRaw(int(t.pty.Fd())); err != nil {
		return nil, err
	}
	go t.listen(changes)
	return t, nil
}

// play types the keys and has the child print the output, each at its time.
func (t *tab) play(ctx context.Context, events []event) {
	// vt10x takes these private sequences for a cursor move or a colour.
	misread := regexp.MustCompile(`\x1b\[[<=>?][0-9;]*[mu]`)
	start := time.Now()
	for _, e := range events {
		select {
		case <-ctx.Done():
			return
		case <-time.After(e.at - time.Since(start)):
		}
		if e.keys {
			_, _ = t.pty.WriteString(e.data)
			continue
		}
		_, _ = t.feed.WriteString(e.data)
		_, _ = t.screen.Write([]byte(misread.ReplaceAllString(e.data, "")))
	}
}

// listen does what a terminal's glue does: it picks aw_info out of the wrapper's output.
func (t *tab) listen(changes chan<- change) {
	set := regexp.MustCompile(`\x1b\]1337;SetUserVar=aw_info=([A-Za-z0-9+/=]+)\a$`)
	for output := bufio.NewReader(t.pty); ; {
		chunk, err := output.ReadString('\a')
		if err != nil {
			return
		}
		if match := set.FindStringSubmatch(chunk); match != nil {
			var record emit.Record
			if info, _ := base64.StdEncoding.DecodeString(match[1]); json.Unmarshal(info, &record.Info) == nil {
				changes <- change{t, record}
			}
		}
	}
}

// close ends the child, and with it the wrapper.
func (t *tab) close() {
	_ = t.feed.Close()
	defer time.AfterFunc(time.Second, func() { _ = t.wrapper.Process.Kill() }).Stop()
	_ = t.wrapper.Wait()
	_ = t.pty.Close()
}
