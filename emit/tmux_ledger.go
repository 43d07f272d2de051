package emit

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// An update waits for the others up to lockRounds times lockLimit.
const (
	lockLimit  = 2 * time.Second
	lockRounds = 6
)

// ledger is a file beside the server's socket. Its lock puts the updates of all panes in one order,
// and it remembers what each client was sent, so that a tab can be cleared when tmux is no longer there to ask.
type ledger struct {
	// file is nil if it cannot be had. Updates then still work, in no sure order.
	file   *os.File
	before string

	Server int                `json:"server"`
	Sent   map[string]receipt `json:"sent"`
}

// receipt is about the last snapshot that went to one tty.
type receipt struct {
	Digest uint64 `json:"digest"`
	Route  route  `json:"route"`
	// Leader leads the tty's session. Once it has gone, the same path may name a new tab.
	Leader int `json:"leader"`
}

func (t *Tmux) openLedger() *ledger {
	l := &ledger{file: lockBeside(t.socket)}
	if l.file != nil {
		text, _ := io.ReadAll(l.file)
		l.before = string(text)
		_ = json.Unmarshal(text, l) // A new or damaged ledger is an empty one.
	}
	if l.Sent == nil {
		l.Sent = map[string]receipt{}
	}
	return l
}

func lockBeside(socket string) *os.File {
	if info, err := os.Stat(socket); err != nil || info.Mode().Type() != os.ModeSocket {
		return nil
	}
	file, err := os.OpenFile(fmt.Sprintf("%s.aw-%d", socket, os.Geteuid()), os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil
	}
	fd := int(file.Fd())
	var stat unix.Stat_t
	if unix.Fstat(fd, &stat) != nil || int(stat.Uid) != os.Geteuid() || stat.Nlink != 1 {
		_ = file.Close()
		return nil
	}
	waitForLock(file)
	return file
}

// waitForLock waits while the queue moves, which shows in the file's time. It then goes ahead, since the holder may be stopped.
func waitForLock(file *os.File) {
	locked := make(chan struct{})
	go func(fd int) {
		defer close(locked)
		for errors.Is(unix.Flock(fd, unix.LOCK_EX), unix.EINTR) {
		}
	}(int(file.Fd()))
	for range lockRounds {
		select {
		case <-locked:
			return
		case <-time.After(lockLimit):
			if info, err := file.Stat(); err != nil || time.Since(info.ModTime()) > lockLimit {
				return
			}
		}
	}
}

// belongsTo forgets an earlier server on the same socket: its ttys may be other tabs' by now.
func (l *ledger) belongsTo(server int) {
	if l.Server != server {
		l.Server = server
		clear(l.Sent)
	}
}

func (l *ledger) close() {
	if l.file == nil {
		return
	}
	if text := marshal(l); text != l.before {
		_, _ = l.file.WriteAt([]byte(text), 0)
		_ = l.file.Truncate(int64(len(text)))
	}
	_ = l.file.Close()
}
