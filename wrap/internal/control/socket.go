package control

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// Limits that keep a client from holding the wrapper up, or its memory.
const (
	maxRequest = 2 << 20
	maxClients = 256
	// patience is how long either side waits for the other to send or take one message.
	patience = 5 * time.Second
)

// Server is one wrapper's socket.
type Server struct {
	Path     string
	listener *net.UnixListener
}

// Listen opens a socket in dir under a name that no later wrapper will have.
func Listen(dir string) (*Server, error) {
	path := filepath.Join(dir, fmt.Sprintf("%d-%08x.sock", os.Getpid(), rand.Uint32()))
	// It gets its real name once it listens, so that nobody takes it for a dead one.
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path + "~", Net: "unix"})
	if err != nil {
		return nil, err
	}
	if err := errors.Join(os.Chmod(path+"~", 0o600), os.Rename(path+"~", path)); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return &Server{Path: path, listener: listener}, nil
}

// Serve answers each connection's one request, until Close. A handler's context ends when its client hangs up.
func Serve[Request any](s *Server, handle func(ctx context.Context, request Request, reply func(any) error)) {
	slots := make(chan struct{}, maxClients)
	for {
		slots <- struct{}{}
		conn, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		go func() {
			defer func() { <-slots }()
			if err != nil {
				time.Sleep(patience) // Out of descriptors: trying again at once would spin.
				return
			}
			answer(conn, handle)
		}()
	}
}

func answer[Request any](conn net.Conn, handle func(context.Context, Request, func(any) error)) {
	defer conn.Close()
	defer func() { _ = recover() }() // A fault here must cost one client its answer, not the user their agent.
	var request Request
	_ = conn.SetReadDeadline(time.Now().Add(patience))
	if json.NewDecoder(io.LimitReader(conn, maxRequest)).Decode(&request) != nil {
		return
	}
	_ = conn.SetReadDeadline(time.Time{})
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		_, _ = io.CopyN(io.Discard, conn, maxRequest)
		cancel()
	}()
	handle(ctx, request, func(reply any) error {
		_ = conn.SetWriteDeadline(time.Now().Add(patience))
		return json.NewEncoder(conn).Encode(reply)
	})
}

// Close removes the socket. Clients that are connected stay so.
func (s *Server) Close() {
	_ = os.Remove(s.Path)
	_ = s.listener.Close()
}

// ErrGone says that no wrapper listens on a socket any more.
var ErrGone = errors.New("its wrapper has exited")

// Call is a request that has been sent.
type Call struct {
	ctx     context.Context
	conn    net.Conn
	replies *json.Decoder
	unwatch func() bool
}

// Ask sends a request. The call ends with ctx.
func Ask(ctx context.Context, path string, request any) (*Call, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", path)
	if errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ENOENT) || errors.Is(err, syscall.ENOTSOCK) {
		return nil, ErrGone
	} else if err != nil {
		return nil, err
	}
	call := &Call{ctx, conn, json.NewDecoder(conn), context.AfterFunc(ctx, func() { _ = conn.Close() })}
	if err := json.NewEncoder(conn).Encode(request); err != nil {
		call.Close()
		return nil, call.cause()
	}
	return call, nil
}

// Next reads one reply.
func (c *Call) Next(reply any) error {
	if c.replies.Decode(reply) != nil {
		return c.cause()
	}
	return nil
}

func (c *Call) cause() error {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	return ErrGone
}

// Close hangs up.
func (c *Call) Close() {
	c.unwatch()
	_ = c.conn.Close()
}

// Sweep removes the socket of a wrapper that was killed. It leaves one whose process lives: on macOS a busy
// listener refuses just as a dead one does.
func Sweep(path string) {
	var pid int
	if _, err := fmt.Sscanf(filepath.Base(path), "%d-", &pid); err == nil && pid > 0 && errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) {
		_ = os.Remove(path)
	}
}
