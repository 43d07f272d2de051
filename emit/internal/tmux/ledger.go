package tmux

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// idleLockLimit is how long an update waits for a lock whose holder shows no sign of life, which it gives at each heartbeat.
	idleLockLimit, heartbeat = time.Second, 250 * time.Millisecond
	// busyLockLimit is how long an update that is not a job waits for holders that live.
	busyLockLimit = 12 * time.Second
	// The pause between two tries for the lock doubles from the first of these to the second.
	shortestPause, longestPause = 500 * time.Microsecond, 16 * time.Millisecond
)

var errLockLost = errors.New("tmux: another update has taken the lock")

// ledger is a file beside the server's socket. Its lock puts all updates in one order, those of wrappers of aw's first release too.
// It remembers what each client was sent, so that a tab can be cleared when tmux is no longer there to ask.
type ledger struct {
	// file is nil if it cannot be had, as in a read-only folder. Updates then still work, in no sure order.
	file   *os.File
	before string
	closed chan struct{}

	Server int                `json:"server"`
	Sent   map[string]receipt `json:"sent"`
	// Refused says that tmux did not take the commands of the last update.
	Refused bool `json:"refused,omitempty"`
}

// receipt describes the last snapshot that went to one tty.
type receipt struct {
	Digest  uint64  `json:"digest"`
	Nesting nesting `json:"route"`
	// Leader leads the tty's session. Once it has gone, the same path may name a new tab.
	Leader int `json:"leader"`
}

// openLedger waits for the lock. If patient, it does so for as long as the holder lives.
func openLedger(socket string, patient bool) *ledger {
	l := &ledger{closed: make(chan struct{})}
	path := fmt.Sprintf("%s.aw-%d", socket, os.Geteuid())
	if _, err := os.Lstat(path); err == nil || isSocket(socket) {
		l.lock(path, patient)
	}
	if l.file != nil {
		go l.beat()
	}
	if l.Sent == nil {
		l.Sent = map[string]receipt{}
	}
	return l
}

func isSocket(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().Type() == os.ModeSocket
}

// beat touches the file until it is closed, which tells those who wait that it is tmux that is slow.
func (l *ledger) beat() {
	for !l.isLost() {
		now := time.Now()
		_ = os.Chtimes(l.file.Name(), now, now)
		select {
		case <-l.closed:
			return
		case <-time.After(heartbeat):
		}
	}
}

// lock locks the file and reads it. A holder that keeps it for too long may have been stopped, as by Ctrl-Z.
// Then a copy takes the file's place, so that the updates that follow are in order and need not wait again.
func (l *ledger) lock(path string, patient bool) {
	for {
		if l.file = openOwnFile(path); l.file == nil {
			return
		}
		locked := l.waitForLock(patient)
		text, _ := io.ReadAll(l.file)
		if !l.isLost() && (locked || replaceFile(path, text) != nil) {
			l.before = string(text)
			_ = json.Unmarshal(text, l) // A new or damaged ledger is an empty one.
			return
		}
		_ = l.file.Close()
	}
}

// replaceFile puts a new file in place in one step, so that no update finds it empty.
func replaceFile(path string, text []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// openOwnFile refuses a link and another user's file, since the socket's folder may be open to all.
func openOwnFile(path string) *os.File {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|unix.O_NOFOLLOW, 0o600)
	if err != nil {
		return nil
	}
	var stat unix.Stat_t
	if unix.Fstat(int(file.Fd()), &stat) != nil || int(stat.Uid) != os.Geteuid() || stat.Nlink > 1 {
		_ = file.Close()
		return nil
	}
	return file
}

// waitForLock tries again and again, because a flock that blocks cannot be given up.
// A file system that has no locks counts as locked.
func (l *ledger) waitForLock(patient bool) bool {
	start := time.Now()
	for pause := shortestPause; ; pause = min(2*pause, longestPause) {
		if err := unix.Flock(int(l.file.Fd()), unix.LOCK_EX|unix.LOCK_NB); !errors.Is(err, unix.EWOULDBLOCK) {
			return true
		}
		info, err := l.file.Stat()
		waited := time.Since(start)
		if err != nil || l.isLost() || !patient && waited > busyLockLimit || min(waited, time.Since(info.ModTime())) > idleLockLimit {
			return false
		}
		time.Sleep(pause)
	}
}

// isLost says that another update has replaced the file.
func (l *ledger) isLost() bool {
	if l.file == nil {
		return false
	}
	info, err := l.file.Stat()
	return err == nil && info.Sys().(*syscall.Stat_t).Nlink == 0
}

// belongsTo forgets an earlier server on the same socket: its ttys may be other tabs' by now.
func (l *ledger) belongsTo(server int) {
	if l.Server != server {
		l.Server = server
		clear(l.Sent)
	}
}

func (l *ledger) close() {
	close(l.closed)
	if l.file == nil {
		return
	}
	if text, _ := json.Marshal(l); string(text) != l.before {
		_, _ = l.file.WriteAt(text, 0)
		_ = l.file.Truncate(int64(len(text)))
	}
	_ = l.file.Close()
}
