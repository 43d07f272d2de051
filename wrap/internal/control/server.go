package control

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"sync"
	"syscall"
	"time"

	"aw/wrap/internal/engine"
	"aw/wrap/internal/journal"
)

// These limits keep clients from holding the wrapper up, or using up its memory.
const (
	maxRequest = 2 << 20
	// maxStreams is how many waits and prompts may be open at once. Others get an error.
	maxStreams = 2048
	// patience is how long the server waits for a client to send or take one message.
	patience = 5 * time.Second
)

// Handler is a wrapper, as its server sees it. Each request comes on a goroutine of its own.
type Handler interface {
	Status() Status
	Place() Place
	Subscribe() (*Subscription, error)
	Read(linesAbove int) ([]string, error)
	LastReply() (Reply, error)
	Explain() (engine.Explanation, error)
	Focus(token string)
	Rename(name string) error
	ReportState(StateReport) error
	ReportHook(HookReport) error
	// Prompt returns a subscription that starts when the agent took the prompt.
	// Its context ends when the client cancels or hangs up.
	Prompt(ctx context.Context, prompt Prompt) (*Subscription, error)
	// WatchView sends the screen, and each change of it, until its context ends.
	WatchView(ctx context.Context, send func(View) error) error
	// Answer and Interrupt send no key once the client has hung up.
	Answer(cancelled <-chan struct{}, answer Answer) error
	Interrupt(cancelled <-chan struct{}) error
}

// Server answers requests on whatever connections it is given.
type Server struct {
	handler Handler
	// streams holds a token for each open wait or prompt.
	streams chan struct{}
	// open is read-locked by each open request.
	open sync.RWMutex
}

// NewServer returns a server for a wrapper.
func NewServer(handler Handler) *Server {
	// Half of the descriptors are left for other requests, and for the wrapper's own work.
	files := syscall.Rlimit{Cur: 2 * maxStreams}
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files)
	return &Server{handler: handler, streams: make(chan struct{}, min(maxStreams, files.Cur/2))}
}

// Serve answers a connection's request, and closes it.
func (s *Server) Serve(conn net.Conn) {
	defer conn.Close()
	// A fault must cost one client its answer, not the user their agent.
	if e := (&exchange{s, conn}); !journal.Guard("server", e.run) {
		_ = e.reply(headerFor(journal.ErrFault))
	}
}

// Drain waits until every request that has been read is answered. Later ones wait for that too.
func (s *Server) Drain() {
	s.open.Lock()
	defer s.open.Unlock()
}

// exchange is one connection.
type exchange struct {
	*Server
	conn net.Conn
}

func (e *exchange) run() {
	var request json.RawMessage
	messages := json.NewDecoder(io.LimitReader(e.conn, maxRequest))
	_ = e.conn.SetReadDeadline(time.Now().Add(patience))
	if messages.Decode(&request) != nil {
		return
	}
	_ = e.conn.SetReadDeadline(time.Time{})
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		_ = messages.Decode(new(requestHeader)) // All that can follow is opCancel, or the end.
		cancel()
	}()
	e.open.RLock()
	defer e.open.RUnlock()
	if err := e.answer(ctx, request); err != nil {
		_ = e.reply(headerFor(err)) // A client that has gone needs no answer.
	}
}

// decodeAnd decodes a request of a known type, and answers it.
func decodeAnd[Request any](message json.RawMessage, answer func(Request) error) error {
	var request Request
	if err := json.Unmarshal(message, &request); err != nil {
		return fmt.Errorf("its wrapper cannot read the request: %w", err)
	}
	return answer(request)
}

func (e *exchange) answer(ctx context.Context, message json.RawMessage) error {
	var header requestHeader
	_ = json.Unmarshal(message, &header) // What is no object has no op, and is turned away below.
	h := e.handler
	switch header.Op {
	case opStatus:
		return e.reply(statusReply{headerFor(nil), h.Status(), h.Place()})
	case opSubscribe:
		return e.asStream(func() error { return e.stream(ctx, true, h.Subscribe) })
	case opPrompt:
		return decodeAnd(message, func(r promptRequest) error {
			submit := func() (*Subscription, error) { return h.Prompt(ctx, r.Prompt) }
			return e.asStream(func() error { return e.stream(ctx, r.Subscribe, submit) })
		})
	case opView:
		return e.asStream(func() error {
			return h.WatchView(ctx, func(view View) error { return e.reply(viewReply{headerFor(nil), view}) })
		})
	case opAnswer:
		return decodeAnd(message, func(r answerRequest) error { return e.reply(headerFor(h.Answer(ctx.Done(), r.Answer))) })
	case opInterrupt:
		return e.reply(headerFor(h.Interrupt(ctx.Done())))
	case opRead:
		return decodeAnd(message, func(r readRequest) error {
			lines, err := h.Read(r.Above)
			return e.reply(readReply{headerFor(err), lines})
		})
	case opReply:
		reply, err := h.LastReply()
		return e.reply(lastReply{headerFor(err), reply})
	case opExplain:
		explanation, err := h.Explain()
		return e.reply(explainReply{headerFor(err), explanation})
	case opFocus:
		return decodeAnd(message, func(r focusRequest) error {
			h.Focus(r.Token)
			return e.reply(headerFor(nil))
		})
	case opRename:
		return decodeAnd(message, func(r renameRequest) error { return e.reply(headerFor(h.Rename(r.Name))) })
	case opState:
		return decodeAnd(message, func(r stateRequest) error { return e.reply(headerFor(h.ReportState(r.StateReport))) })
	case opHook:
		return decodeAnd(message, func(r hookRequest) error { return e.reply(headerFor(h.ReportHook(r.HookReport))) })
	}
	return fmt.Errorf("its wrapper is an older aw, which does not know the request %.40q; restart the agent", header.Op)
}

// asStream does work that may last, unless too much of that is under way.
func (e *exchange) asStream(work func() error) error {
	select {
	case e.streams <- struct{}{}:
		defer func() { <-e.streams }()
		return work()
	default:
		return fmt.Errorf("%d waits and prompts are open on it, which is the most; end some", cap(e.streams))
	}
}

// stream sends a subscription's first status and, if all are wanted, the others until the agent or the client has left.
func (e *exchange) stream(ctx context.Context, all bool, subscribe func() (*Subscription, error)) error {
	subscription, err := subscribe()
	if err != nil {
		return err
	}
	defer subscription.Close()
	// The first goes out even to a client that has cancelled, since it says that a prompt was taken.
	for status := <-subscription.statuses; ; {
		if err := e.reply(statusReply{replyHeader: headerFor(nil), Status: status}); err != nil || status.Ended || !all {
			return nil
		}
		select {
		case status = <-subscription.statuses:
		case <-ctx.Done():
			return nil
		}
	}
}

func (e *exchange) reply(message any) error {
	_ = e.conn.SetWriteDeadline(time.Now().Add(patience))
	return writeMessage(e.conn, message)
}
