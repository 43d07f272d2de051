package listing

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"aw/cmd/internal/roster"
	"aw/emit"

	"golang.org/x/sys/unix"
)

// change is one line of a watch.
type change struct {
	// Event is "appeared", "changed" or "left".
	Event string `json:"event"`
	// ID is the same in all lines about one row.
	ID   int   `json:"id"`
	Time int64 `json:"t"`
	roster.Entry
}

// watcher remembers what has been printed.
type watcher struct {
	Format
	printed map[string]change
	lastID  int
	summary *string
}

// Watch prints the rows that are there, and then a line at each change, until ctx ends or nobody reads out any more.
func (f Format) Watch(ctx context.Context, out *os.File, lists <-chan roster.List, warn func(error)) error {
	w, gone, trouble := watcher{Format: f, printed: map[string]change{}}, readerGone(out), ""
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-gone:
			return nil
		case list := <-lists:
			if list.Trouble != nil && list.Trouble.Error() != trouble {
				warn(list.Trouble)
			}
			trouble = fmt.Sprint(list.Trouble)
			for _, line := range w.lines(list.Rows, time.Now()) {
				if _, err := io.WriteString(out, line+"\n"); errors.Is(err, unix.EPIPE) {
					return nil
				} else if err != nil {
					return err
				}
			}
		}
	}
}

func (w *watcher) lines(rows []roster.Row, now time.Time) (lines []string) {
	if w.Summary {
		if line := w.Format.summary(rows, now); w.summary == nil || line != *w.summary {
			w.summary = &line
			return []string{line}
		}
		return nil
	}
	var changes []change
	for key, was := range w.printed {
		if !slices.ContainsFunc(rows, func(r roster.Row) bool { return r.Key == key }) {
			changes = append(changes, change{"left", was.ID, now.Unix(), was.Entry})
			delete(w.printed, key)
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return a.ID - b.ID })
	for _, r := range rows {
		was, known := w.printed[r.Key]
		c := change{"changed", was.ID, now.Unix(), r.Entry(now)}
		if !known {
			w.lastID++
			c.Event, c.ID = "appeared", w.lastID
		}
		if w.printed[r.Key] = c; !known || w.gist(c.Entry) != w.gist(was.Entry) {
			changes = append(changes, c)
		}
	}
	for _, c := range changes {
		lines = append(lines, w.line(c))
	}
	return lines
}

// gist is the part of an entry whose change is worth a line. A tab's title is not: it may hold a spinner.
func (w *watcher) gist(e roster.Entry) roster.Entry {
	if e.Tab = ""; w.JSON {
		return e
	}
	return roster.Entry{Info: emit.Info{State: e.State, Name: e.Name, Message: e.Message, Episode: e.Episode}, Pane: e.Pane}
}

func (w *watcher) line(c change) string {
	if w.JSON {
		line, _ := json.Marshal(c) // Strings, numbers and booleans cannot fail.
		return string(line)
	}
	fields := []string{time.Unix(c.Time, 0).Format(time.TimeOnly), roster.Row{Record: emit.Record{Info: c.Info}}.Label(), string(c.State)}
	if c.Event == "left" {
		fields[2], c.Message = c.Event, ""
	}
	if w.All && c.Pane == "" {
		c.Pane = "-"
	}
	if w.All {
		fields = append(fields, c.Pane)
	}
	return emit.Line(strings.Join(append(fields, c.Message), gap), 2*maxText)
}

// readerGone is closed when the other end of a pipe or a socket is, so that a watch with nothing to say ends too.
func readerGone(out *os.File) <-chan struct{} {
	gone := make(chan struct{})
	go func() {
		for {
			// Linux reports a broken pipe whatever is asked for. macOS does so only for POLLHUP.
			file := []unix.PollFd{{Fd: int32(out.Fd()), Events: unix.POLLHUP}}
			if _, err := unix.Poll(file, -1); errors.Is(err, unix.EINTR) {
				continue
			}
			if file[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0 {
				close(gone)
			}
			return
		}
	}()
	return gone
}
