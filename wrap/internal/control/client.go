package control

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"time"

	"aw/wrap/internal/engine"
)

// outcomeWithin is how long a wrapper has, once a prompt is cancelled, to say whether it was submitted.
// It may just have pressed Enter, and then has to see what the agent makes of that.
const outcomeWithin = 15 * time.Second

// maxReply bounds one message of a wrapper's, in bytes.
const maxReply = 16 << 20

// Dial opens a new connection to a wrapper. It returns ErrExited if the wrapper is not there.
type Dial func(ctx context.Context) (io.ReadWriteCloser, error)

// Client talks to one wrapper.
type Client struct {
	Dial Dial
	// Untrusted says that the wrapper is on another machine, and may send anything.
	Untrusted bool
}

func headerOf(op string) requestHeader { return requestHeader{Version, op} }

// Status returns the agent's status, and the place of its wrapper.
func (c Client) Status(ctx context.Context) (Status, Place, error) {
	reply, err := ask[statusReply](ctx, c, headerOf(opStatus))
	return reply.Status, reply.Place, err
}

// Read returns the screen's lines, after some of those that have scrolled off it.
func (c Client) Read(ctx context.Context, linesAbove int) ([]string, error) {
	reply, err := ask[readReply](ctx, c, readRequest{headerOf(opRead), linesAbove})
	return reply.Lines, err
}

// LastReply returns what the agent said at the end of its last turn.
func (c Client) LastReply(ctx context.Context) (Reply, error) {
	reply, err := ask[lastReply](ctx, c, headerOf(opReply))
	reply.Reply.Text = Text(reply.Reply.Text)
	return reply.Reply, err
}

// Explain says how the agent's state came about.
func (c Client) Explain(ctx context.Context) (engine.Explanation, error) {
	reply, err := ask[explainReply](ctx, c, headerOf(opExplain))
	return reply.Explanation, err
}

// Focus has the wrapper set aw_focus to a token.
func (c Client) Focus(ctx context.Context, token string) error {
	_, err := ask[replyHeader](ctx, c, focusRequest{headerOf(opFocus), token})
	return err
}

// Rename gives the agent another name.
func (c Client) Rename(ctx context.Context, name string) error {
	_, err := ask[replyHeader](ctx, c, renameRequest{headerOf(opRename), name})
	return err
}

// ReportState returns once the wrapper has the report, which keeps an agent's reports in order.
func (c Client) ReportState(ctx context.Context, report StateReport) error {
	_, err := ask[replyHeader](ctx, c, stateRequest{headerOf(opState), report})
	return err
}

// ReportHook is ReportState for a hook's payload.
func (c Client) ReportHook(ctx context.Context, report HookReport) error {
	_, err := ask[replyHeader](ctx, c, hookRequest{headerOf(opHook), report})
	return err
}

// Await hands enough the agent's status, and each new one, until it returns true.
func (c Client) Await(ctx context.Context, enough func(Status) bool) error {
	call, err := c.send(ctx, headerOf(opSubscribe))
	if err != nil {
		return err
	}
	defer call.close()
	return call.await(ctx, enough)
}

// Prompt has the wrapper submit a prompt, and from then on does as Await. If it never calls enough,
// the prompt was not taken. To keep that true, it may return some seconds after ctx has ended.
func (c Client) Prompt(ctx context.Context, prompt Prompt, enough func(Status) bool) error {
	if deadline, ok := ctx.Deadline(); ok {
		prompt.WithinMS = max(time.Until(deadline).Milliseconds(), 1)
	}
	call, err := c.send(ctx, promptRequest{headerOf(opPrompt), prompt, true})
	if err != nil {
		return err
	}
	defer call.close()
	outcome, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	stop := context.AfterFunc(ctx, func() {
		time.AfterFunc(outcomeWithin, giveUp)
		_ = writeMessage(call.conn, headerOf(opCancel)) // If the wrapper has gone, the read below says so.
	})
	defer stop()
	reply, err := receive[statusReply](outcome, call)
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("its wrapper has stopped answering, so the prompt may have been submitted or not")
	case errors.Is(err, context.DeadlineExceeded) && errors.Is(ctx.Err(), context.Canceled):
		return ctx.Err()
	case err != nil || enough(reply.Status):
		return err
	}
	return call.await(ctx, enough)
}

// call is a request that has been sent.
type call struct {
	conn    io.ReadWriteCloser
	replies *json.Decoder
	// room is what the reply that is being read has left of maxReply.
	room      io.LimitedReader
	untrusted bool
}

// reply is any of the types that embed replyHeader.
type reply interface{ err() error }

// ask makes a request that has one reply.
func ask[Reply reply](ctx context.Context, c Client, request any) (answer Reply, err error) {
	call, err := c.send(ctx, request)
	if err != nil {
		return answer, err
	}
	defer call.close()
	return receive[Reply](ctx, call)
}

func (c Client) send(ctx context.Context, request any) (*call, error) {
	conn, err := c.Dial(ctx)
	if err != nil {
		return nil, err
	}
	call := &call{conn: conn, room: io.LimitedReader{R: conn}, untrusted: c.Untrusted}
	call.replies = json.NewDecoder(&call.room)
	if err := call.until(ctx, func() error { return writeMessage(conn, request) }); err != nil {
		call.close()
		return nil, err
	}
	return call, nil
}

func receive[Reply reply](ctx context.Context, c *call) (answer Reply, err error) {
	c.room.N = maxReply
	err = c.until(ctx, func() error { return c.replies.Decode(&answer) })
	if c.untrusted {
		disarm(reflect.ValueOf(&answer))
	}
	switch {
	case c.room.N == 0:
		return answer, fmt.Errorf("its wrapper has sent a message of over %d MiB", maxReply>>20)
	case err != nil:
		return answer, err
	}
	return answer, answer.err()
}

func (c *call) await(ctx context.Context, enough func(Status) bool) error {
	for {
		if reply, err := receive[statusReply](ctx, c); err != nil || enough(reply.Status) {
			return err
		}
	}
}

// until does a read or a write, and hangs up if ctx ends first.
func (c *call) until(ctx context.Context, transfer func() error) error {
	defer context.AfterFunc(ctx, c.close)()
	switch err := transfer(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, ErrUnreachable):
		return err
	}
	return ErrExited
}

func (c *call) close() { _ = c.conn.Close() }
