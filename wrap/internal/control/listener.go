package control

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"aw/wrap/internal/journal"
)

const (
	// SocketVariable tells what a wrapper runs where its socket is.
	SocketVariable = "AW_SOCKET"

	// restoreAfter lets whoever removes a wrapper's files finish, before it puts them back.
	restoreAfter = time.Second
	// retryAfter is the pause after an attempt that may succeed later.
	retryAfter = 5 * time.Second
)

// Listener is one wrapper's socket and name in the folder. If they are removed, as at a logout
// that the wrapper survives in tmux, it puts them back.
type Listener struct {
	// Path is one that no later wrapper will have.
	Path string
	// Name is one that no other wrapper of this user has. Read it only before Start.
	Name string

	mu     sync.Mutex
	socket *net.UnixListener
	lock   nameLock
	closed bool
}

// Listen opens a socket, and takes the first that is free of name, name-2 and so on.
func Listen(name string) (*Listener, error) {
	dir, err := MakeFolder()
	if err != nil {
		return nil, err
	}
	l := &Listener{Path: filepath.Join(dir, fmt.Sprintf("%d-%08x%s", os.Getpid(), rand.Uint32(), socketSuffix))}
	if l.socket, err = listenAt(l.Path); err != nil {
		return nil, err
	}
	l.Name, l.lock = claimName(dir, name)
	return l, nil
}

// listenAt gives the socket its real name only once it listens, so that nobody takes it for a dead one.
func listenAt(path string) (*net.UnixListener, error) {
	socket, err := net.ListenUnix("unix", &net.UnixAddr{Name: path + "~", Net: "unix"})
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.Chmod(path+"~", 0o600), os.Rename(path+"~", path)); err != nil {
		return nil, errors.Join(err, socket.Close())
	}
	return socket, nil
}

// Start hands each connection to a server, until Close.
func (l *Listener) Start(server *Server) {
	go accept(l.socket, server)
	go journal.Guard("listener", func() { l.keep(server) })
}

func accept(socket net.Listener, server *Server) {
	for {
		switch conn, err := socket.Accept(); {
		case err == nil:
			go server.Serve(conn)
		case errors.Is(err, net.ErrClosed):
			return
		default:
			time.Sleep(time.Second) // There is no descriptor to be had, and trying again at once would spin.
		}
	}
}

// keep clears away what killed wrappers have left. It then restores this one's files each time that they are removed,
// and in between sleeps with no timer.
func (l *Listener) keep(server *Server) {
	sockets, _ := Sockets()
	for _, socket := range sockets {
		socket.Sweep()
	}
	for ; ; time.Sleep(restoreAfter) {
		err := l.restore(server)
		if err == nil {
			err = awaitRemoval(l.Path, l.namePath()) // A new name removes the file of the old one.
		}
		if errors.Is(err, net.ErrClosed) || errors.Is(err, errors.ErrUnsupported) {
			return
		} else if err != nil {
			time.Sleep(retryAfter)
		}
	}
}

func (l *Listener) namePath() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return namePath(filepath.Dir(l.Path), l.Name)
}

// Rename takes another name, if that is free. It holds both names during adopt, and keeps the old one if that fails.
func (l *Listener) Rename(name string, adopt func() error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case l.closed:
		return ErrExited
	case name == l.Name:
		return adopt()
	}
	lock, err := lockName(namePath(filepath.Dir(l.Path), name))
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return fmt.Errorf("another agent has the name %q; choose another, or rename that one first", name)
	} else if err != nil {
		return fmt.Errorf("cannot reserve the name: %w", err)
	}
	if err = adopt(); err == nil {
		l.Name, l.lock, lock = name, lock, l.lock
	}
	lock.release()
	return err
}

// restore makes whichever file is missing.
func (l *Listener) restore(server *Server) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return net.ErrClosed
	}
	// The runtime folder around it is the system's to make, at the next login.
	dir := filepath.Dir(l.Path)
	_ = os.Mkdir(dir, 0o700)
	if err := checkPrivate(dir); err != nil {
		return err
	}
	if !l.lock.holds() {
		l.lock.release()
		l.lock, _ = lockName(namePath(dir, l.Name)) // If another wrapper has taken it meanwhile, the two share the name.
	}
	if _, err := os.Lstat(l.Path); err == nil {
		return nil
	}
	socket, err := listenAt(l.Path)
	if err == nil {
		_ = l.socket.Close()
		l.socket = socket
		go accept(socket, server)
	}
	return err
}

// Close removes the socket and frees the name. Clients that are connected stay so.
func (l *Listener) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	_ = os.Remove(l.Path)
	_ = l.socket.Close()
	l.lock.release()
}
