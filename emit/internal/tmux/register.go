package tmux

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
	"golang.org/x/sys/unix"

	"aw/emit/internal/tty"
)

// register is a private folder with a card for each server that has something to show, wherever that server's socket is.
// Each update touches its server's card, which is how watchers hear of it. A watcher holds a shared lock on the folder.
type register string

// card is a file in the register.
type card struct {
	Socket  string `json:"socket"`
	PID     int    `json:"pid"`
	Started int64  `json:"started"`
	// Owners are the processes whose death ends a record.
	Owners []int `json:"owners,omitempty"`
}

// findRegister names the folder, which is among tmux's own sockets: whoever can find the default server can find it too.
func findRegister() register {
	return register(filepath.Join(cmp.Or(os.Getenv("TMUX_TMPDIR"), "/tmp"), fmt.Sprint("tmux-", os.Geteuid()), "aw.servers"))
}

// isPrivate refuses a link and another user's folder, as tmux does.
func (r register) isPrivate() bool {
	return isOwnFolder(filepath.Dir(string(r)), 0o007) && isOwnFolder(string(r), 0o077)
}

func (r register) create() error {
	if err := os.MkdirAll(string(r), 0o700); err != nil {
		return err
	}
	if !r.isPrivate() {
		return fmt.Errorf("%s is not a private folder of yours; remove it, or set TMUX_TMPDIR", filepath.Dir(string(r)))
	}
	return nil
}

func (r register) path(pid int) string { return filepath.Join(string(r), fmt.Sprint(pid, ".json")) }

// cards lists the servers that still run, and removes the cards of the others.
func (r register) cards() (cards []card) {
	if !r.isPrivate() {
		return nil
	}
	entries, _ := os.ReadDir(string(r))
	for _, entry := range entries {
		var c card
		path := filepath.Join(string(r), entry.Name())
		if text, _ := os.ReadFile(path); json.Unmarshal(text, &c) != nil || path != r.path(c.PID) {
			continue
		}
		if (tty.Process{PID: c.PID, Started: c.Started}).Lives() {
			cards = append(cards, c)
		} else {
			_ = os.Remove(path)
		}
	}
	return cards
}

func (r register) hasWatcher() bool {
	folder, err := os.Open(string(r))
	if err != nil {
		return false
	}
	defer folder.Close()
	return unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB) == unix.EWOULDBLOCK
}

// noteWatchers stores whether anyone watches, so that the hooks can skip the changes that matter to nobody else.
func (u *update) noteWatchers() {
	if !u.isJob() || !u.view.isLit() {
		return
	}
	if followed := findRegister().hasWatcher(); followed != u.view.followed {
		u.commands.add("set-option", "-g", "@aw_followed", map[bool]string{true: "1"}[followed])
	}
}

// tellWatchers brings the server's card up to date. Only a job does, since it has the server's user and environment.
func (u *update) tellWatchers() {
	if !u.isJob() {
		return
	}
	r := findRegister()
	path := r.path(u.view.pid)
	if !u.view.isLit() {
		_ = os.Remove(path)
		return
	}
	server, _ := tty.ReadProcess(u.view.pid)
	c := card{Socket: u.socket, PID: u.view.pid, Started: server.Started}
	for _, p := range u.view.distinctPanes() {
		if p.record.Owner > 0 {
			c.Owners = append(c.Owners, p.record.Owner)
		}
	}
	text, _ := json.Marshal(c)
	if before, _ := os.ReadFile(path); bytes.Equal(before, text) {
		_ = os.Chtimes(path, time.Now(), time.Now())
	} else if r.create() == nil {
		_ = replaceFile(path, text)
	}
}

// Watch returns at once. Until ctx ends, it calls changed whenever Windows may have changed.
func Watch(ctx context.Context, changed func()) error {
	files, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	w := &watcher{register: findRegister(), files: files, awaited: map[int]bool{}, exits: make(chan int)}
	if err := w.enrol(); err != nil {
		_ = files.Close()
		return err
	}
	for _, c := range w.cards() {
		go func() { _, _ = c.server().Run("set-option", "-g", "@aw_followed", "1") }()
	}
	go w.run(ctx, changed)
	return nil
}

func (c card) server() *Server { return &Server{socket: c.Socket, pid: c.PID} }

type watcher struct {
	register
	files *fsnotify.Watcher
	// lock is the open folder.
	lock *os.File
	// awaited has the servers and owners whose exit is waited for. One that is killed runs no hook.
	awaited map[int]bool
	exits   chan int
}

// enrol watches the folder and locks it, anew if it has been removed.
func (w *watcher) enrol() (err error) {
	_ = w.lock.Close()
	if err := w.create(); err != nil {
		return err
	}
	if w.lock, err = os.Open(string(w.register)); err != nil {
		return err
	}
	_ = unix.Flock(int(w.lock.Fd()), unix.LOCK_SH) // Without it, only automatic names come late.
	// An open folder does not report its own removal, but its parent does.
	_ = w.files.Remove(string(w.register))
	return cmp.Or(w.files.Add(filepath.Dir(string(w.register))), w.files.Add(string(w.register)))
}

func (w *watcher) run(ctx context.Context, changed func()) {
	defer func() { _, _ = w.files.Close(), w.lock.Close() }()
	for w.awaitExits(ctx); ; {
		select {
		case event := <-w.files.Events:
			if len(event.Name) <= len(w.register) && event.Has(fsnotify.Remove|fsnotify.Rename) {
				_ = w.enrol()
			} else if filepath.Dir(event.Name) != string(w.register) || filepath.Ext(event.Name) != ".json" {
				continue
			}
		case <-w.files.Errors:
		case <-w.exits:
		case <-ctx.Done():
			return
		}
		w.awaitExits(ctx)
		changed()
	}
}

func (w *watcher) awaitExits(ctx context.Context) {
	before := w.awaited
	w.awaited = map[int]bool{}
	for _, c := range w.cards() {
		for _, pid := range slices.Concat(c.Owners, []int{c.PID}) {
			if !before[pid] && !w.awaited[pid] {
				go w.await(ctx, pid)
			}
			w.awaited[pid] = true
		}
	}
}

func (w *watcher) await(ctx context.Context, pid int) {
	if tty.AwaitExit(ctx, pid) == nil {
		select {
		case w.exits <- pid:
		case <-ctx.Done():
		}
	}
}
