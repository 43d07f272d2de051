package control

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"aw/emit"
)

const (
	// A socket's path holds 104 bytes on macOS, of which its name takes some.
	maxFolder    = 75
	socketSuffix = ".sock"
)

// Folder is where this user's wrappers listen.
func Folder() string {
	if base := os.Getenv("XDG_RUNTIME_DIR"); filepath.IsAbs(base) && len(base) <= maxFolder && !emit.IsAnotherUsers(base) {
		return filepath.Join(base, "aw")
	}
	return "/tmp/aw-" + strconv.Itoa(os.Getuid())
}

// MakeFolder creates the folder if need be, and returns it if nobody else can enter it.
func MakeFolder() (string, error) {
	dir := Folder()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("%w; set XDG_RUNTIME_DIR to a folder of your own", err)
	}
	return dir, checkPrivate(dir)
}

func checkPrivate(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || !info.IsDir() || int(stat.Uid) != os.Getuid() {
		return fmt.Errorf("%s is not a folder of yours; remove it, or set XDG_RUNTIME_DIR to one that is", dir)
	}
	if info.Mode().Perm()&0o077 != 0 {
		return os.Chmod(dir, info.Mode().Perm()&0o700)
	}
	return nil
}

// Socket is the path of a wrapper's socket, whose name begins with the wrapper's process id.
type Socket string

// Sockets lists the wrappers' sockets. Some may have been left by wrappers that were killed.
func Sockets() ([]Socket, error) {
	dir := Folder()
	if err := checkPrivate(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	var sockets []Socket
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == socketSuffix {
			sockets = append(sockets, Socket(filepath.Join(dir, entry.Name())))
		}
	}
	return sockets, err
}

// Client returns a client of the socket's wrapper.
func (s Socket) Client() Client { return Client{Dial: s.dial} }

func (s Socket) dial(ctx context.Context) (io.ReadWriteCloser, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", string(s))
	if errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ENOENT) || errors.Is(err, syscall.ENOTSOCK) {
		return nil, ErrExited
	}
	return conn, err
}

// PID returns the process id of the socket's wrapper, or 0 if the name has none.
func (s Socket) PID() int {
	digits, _, _ := strings.Cut(filepath.Base(string(s)), "-")
	pid, _ := strconv.Atoi(digits)
	return pid
}

// Stopped says that the socket's wrapper is stopped, as by Ctrl-Z, so that asking it would only be waiting.
func (s Socket) Stopped() bool {
	for wrapper := range emit.Ancestry(s.PID()) {
		return wrapper.Stopped
	}
	return false
}

// IsAncestor says that this process descends from the socket's wrapper.
func (s Socket) IsAncestor() bool {
	for p := range emit.Ancestry(os.Getppid()) {
		if p.PID == s.PID() {
			return true
		}
	}
	return false
}

// Sweep removes the socket if its wrapper was killed, and with it the names that nobody holds.
// It goes by the process, because on macOS a busy listener refuses a connection just as a dead one does.
func (s Socket) Sweep() {
	if pid := s.PID(); pid > 0 && errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) && os.Remove(string(s)) == nil {
		sweepNames(filepath.Dir(string(s)))
	}
}
