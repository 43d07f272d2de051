package panes

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"strconv"
	"syscall"
	"time"

	"aw/emit"
)

const (
	// maxFile bounds a listing and an answer, in bytes.
	maxFile = 4 << 20
	// maxCells bounds a pane's position and size.
	maxCells = 10_000
)

// listing is the file in which a glue lists its tabs. templates/kitty/listing.py and templates/wezterm/listing.lua write it.
type listing struct {
	Home string
	// Socket is where a WezTerm listens for as long as it runs. Window is one of its windows that is on the screen.
	Socket string
	Window uint64
	Tabs   []listedTab
}

type listedTab struct {
	ID, Group, Title string
	Number           int
	Panes            []listedPane
}

type listedPane struct {
	ID string
	Area
	Records []listedRecord
}

type listedRecord struct {
	emit.Record
	Tmux *InTmux
}

// readListing fails with fs.ErrNotExist if the terminal has ended, even if another program has its process id by now.
func (t terminal) readListing() (listing, error) {
	text, err := readBounded(t.path("json"))
	if err != nil {
		return listing{}, err
	}
	l, err := parseListing(text)
	if err != nil {
		return listing{}, err
	}
	conn, err := t.dial(l)
	if errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ENXIO) {
		return listing{}, fs.ErrNotExist
	}
	if err == nil {
		conn.Close()
	}
	return l, err
}

// line is kitty's named pipe, or a connection to WezTerm.
type line interface {
	io.ReadWriteCloser
	SetDeadline(t time.Time) error
}

func (t terminal) dial(l listing) (line, error) {
	if t.host == "kitty" {
		return os.OpenFile(t.path("bell"), os.O_WRONLY|syscall.O_NONBLOCK|syscall.O_NOFOLLOW, 0)
	}
	return net.DialTimeout("unix", l.Socket, time.Second)
}

func readBounded(path string) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", path)
	}
	text, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if len(text) > maxFile {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", path, maxFile>>20)
	}
	return text, err
}

// parseListing skips a field of the wrong type, as every reader of the protocol does. Lua writes an empty list as {}.
func parseListing(text []byte) (l listing, err error) {
	err = json.Unmarshal(text, &l)
	if wrong, is := errors.AsType[*json.UnmarshalTypeError](err); is && wrong.Field != "" {
		err = nil
	}
	return l, err
}

func (l listing) tabs(t terminal) []Tab {
	var tabs []Tab
	for _, listed := range l.Tabs {
		tab := Tab{
			Host: t.host, Instance: strconv.Itoa(t.pid),
			Group: label(listed.Group), ID: label(listed.ID), Number: max(listed.Number, 0), Title: label(listed.Title),
		}
		hasRecords := false
		for _, p := range listed.Panes {
			pane := Pane{ID: label(p.ID), Area: p.bounded(), Records: p.records(), Control: terminalPane{t, label(p.ID)}}
			tab.Panes, hasRecords = append(tab.Panes, pane), hasRecords || len(pane.Records) > 0
		}
		if hasRecords {
			tabs = append(tabs, tab)
		}
	}
	return tabs
}

func (p listedPane) bounded() Area {
	cells := func(n int) int { return min(max(n, 0), maxCells) }
	return Area{cells(p.Left), cells(p.Top), cells(p.Width), cells(p.Height)}
}

func (p listedPane) records() []Record {
	var records []Record
	for _, listed := range p.Records {
		if !isState(listed.State) {
			continue
		}
		record := Record{Record: listed.Record}
		record.Info = listed.Clean()
		if in := listed.Tmux; in != nil {
			record.Tmux = &InTmux{label(in.Host), emit.Line(in.Socket, 512), label(in.Session), label(in.Pane)}
		}
		records = append(records, record)
	}
	return records
}

func isState(state emit.State) bool {
	for _, spec := range emit.States() {
		if spec.State == state {
			return true
		}
	}
	return false
}
