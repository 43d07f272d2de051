package tmux

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

const (
	// rotateAt is the size past which the inbox is begun afresh.
	rotateAt = 32 << 10
	// maxInbox is the size past which it takes no more, because nobody is emptying it.
	maxInbox = 16 << 20
)

var errInboxFull = errors.New("tmux has not taken its updates for a long time")

// letter is what a producer hands over. The shells' hooks write letters too, so its form must stay:
// one line of words with single spaces between them, which are the address, the owner, and pairs of a name and a value in base64.
type letter struct {
	// address is the id of a pane, or the process id of the pane's first process.
	address string
	// owner is the process whose death ends what is announced, or 0.
	owner int
	vars  []protocol.Var
}

func (l letter) line() []byte {
	line := fmt.Appendf(nil, "%s %d", l.address, l.owner)
	for _, v := range l.vars {
		line = fmt.Appendf(line, " %s %s", v.Name, base64.StdEncoding.EncodeToString([]byte(v.Value)))
	}
	return append(line, '\n')
}

// parseLetters skips a line that is damaged.
func parseLetters(text []byte) (letters []letter) {
	for line := range bytes.Lines(text) {
		words := strings.Split(strings.TrimSuffix(string(line), "\n"), " ")
		if len(words)%2 == 1 {
			continue
		}
		l := letter{address: words[0], owner: number(words[1])}
		for pair := range slices.Chunk(words[2:], 2) {
			if value, err := base64.StdEncoding.DecodeString(pair[1]); err == nil {
				l.vars = append(l.vars, protocol.Var{Name: pair[0], Value: string(value)})
			}
		}
		letters = append(letters, l)
	}
	return letters
}

// inbox is a private folder beside a server's socket. Producers append their letters to one file in it, which puts
// them in order with no lock and no wait for tmux. An update overwrites the letters that it has stored with line breaks.
// That tells their producers, and leaves no text on the disk.
type inbox string

// files lists the file before the last rotation, which a slow producer may still append to, and then the current one.
func (b inbox) files() []string { return []string{b.path("inbox.old"), b.path("inbox")} }

func (b inbox) path(name string) string { return filepath.Join(string(b), name) }

func (s *Server) inboxPrefix() string { return fmt.Sprintf("%s.aw-%d-", s.socket, os.Geteuid()) }

// openInbox returns the server's inbox, and creates it if need be. It is empty if there can be none,
// as for another user's server, whose jobs could not read ours.
func (s *Server) openInbox() inbox {
	var stat unix.Stat_t
	if s.pid == 0 || unix.Stat(s.socket, &stat) == nil && int(stat.Uid) != os.Geteuid() {
		return ""
	}
	if !tty.Exited(s.pid) && os.Mkdir(fmt.Sprint(s.inboxPrefix(), s.pid), 0o700) == nil {
		s.sweepInboxes()
	}
	return s.findInbox()
}

// findInbox refuses a link and another user's folder, since the socket's folder may be open to all.
func (s *Server) findInbox() inbox {
	if path := fmt.Sprint(s.inboxPrefix(), s.pid); isOwnFolder(path, 0o077) {
		return inbox(path)
	}
	return ""
}

// isOwnFolder says that a path is no link, but a folder of this user's that has none of the forbidden permissions.
func isOwnFolder(path string, forbidden os.FileMode) bool {
	info, err := os.Lstat(path)
	return err == nil && info.IsDir() && info.Mode()&forbidden == 0 && int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid()
}

// sweepInboxes removes those of the servers that have had this socket and have gone.
func (s *Server) sweepInboxes() {
	dir, prefix := filepath.Split(s.inboxPrefix())
	entries, _ := os.ReadDir(filepath.Clean(dir))
	for _, entry := range entries {
		pid, ok := strings.CutPrefix(entry.Name(), prefix)
		if ok && number(pid) > 0 && tty.Exited(number(pid)) {
			_ = os.RemoveAll(string((&Server{socket: s.socket, pid: number(pid)}).findInbox()))
		}
	}
}

// stub is a producer's hold on the letter that it has posted.
type stub struct {
	file *os.File
	end  int64
}

// post appends a letter in one write. The caller closes the stub.
func (b inbox) post(l letter) (*stub, error) {
	file, err := os.OpenFile(b.path("inbox"), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	end, err := file.Seek(0, io.SeekEnd)
	if err == nil && end > maxInbox {
		err = errInboxFull
	}
	if err == nil {
		_, err = file.Write(l.line())
	}
	if err == nil {
		end, err = file.Seek(0, io.SeekCurrent)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &stub{file, end}, nil
}

// isWaiting says that no update has stored the letter yet. It is false for no stub.
func (s *stub) isWaiting() bool {
	if s == nil {
		return false
	}
	var last [1]byte
	_, err := s.file.ReadAt(last[:], s.end-2)
	return err == nil && last[0] != '\n'
}

func (s *stub) close() {
	if s != nil {
		_ = s.file.Close()
	}
}

// batch is the letters that one file held at some moment, and where they stand in it.
type batch struct {
	path       string
	letters    []letter
	start, end int
}

// collect reads the letters that wait, and leaves them in place. A line that is still being written is not one yet.
func (b inbox) collect() (batches []batch) {
	if b == "" {
		return nil
	}
	for _, path := range b.files() {
		text, _ := os.ReadFile(path)
		text = text[:bytes.LastIndexByte(text, '\n')+1]
		if waiting := bytes.TrimLeft(text, "\n"); len(waiting) > 0 {
			batches = append(batches, batch{path, parseLetters(waiting), len(text) - len(waiting), len(text)})
		}
	}
	return batches
}

func (b inbox) hasMail() bool { return len(b.collect()) > 0 }

// erase removes letters that have been stored. Only the holder of the ledger's lock may call it.
func (b inbox) erase(batches []batch) error {
	for _, batch := range batches {
		file, err := os.OpenFile(batch.path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		_, err = file.WriteAt(bytes.Repeat([]byte("\n"), batch.end-batch.start), int64(batch.start))
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
		if old := b.files()[0]; batch.path != old && batch.end > rotateAt {
			return os.Rename(batch.path, old)
		}
	}
	return nil
}
