package control

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"time"

	"aw/emit"
)

// wrapper is a Handler that has only some of its methods. The others panic.
type wrapper struct {
	Handler
	feed Feed
	// prompted is closed when a prompt arrives. Once that is cancelled, outcome is the answer.
	prompted chan struct{}
	outcome  error
}

func (*wrapper) Place() Place                        { return Here() }
func (w *wrapper) Status() Status                    { return w.feed.Latest() }
func (w *wrapper) Subscribe() (*Subscription, error) { return w.feed.Subscribe(), nil }

func (w *wrapper) Prompt(ctx context.Context, _ Prompt) (*Subscription, error) {
	close(w.prompted)
	<-ctx.Done()
	if w.outcome != nil {
		return nil, w.outcome
	}
	return w.feed.Subscribe(), nil
}

// overPipes returns a client that reaches the server with no socket.
func overPipes(server *Server) Client {
	return Client{Dial: func(context.Context) (io.ReadWriteCloser, error) {
		near, far := net.Pipe()
		go server.Serve(far)
		return near, nil
	}}
}

func inState(state emit.State) Status { return Status{Info: emit.Info{State: state}} }

func TestManyWaitsLeaveRoomForOtherRequests(t *testing.T) {
	const waits = 500
	w := &wrapper{}
	w.feed.Publish(inState(emit.Working))
	server := NewServer(w)
	server.streams = make(chan struct{}, waits)
	client, begun, ended := overPipes(server), make(chan struct{}), make(chan error)
	for range waits {
		go func() {
			ended <- client.Await(t.Context(), func(now Status) bool {
				if now.State == emit.Working {
					begun <- struct{}{}
				}
				return now.State == emit.Done
			})
		}()
		<-begun
	}
	for range waits { // Nor do clients that connect and say nothing hold anyone up.
		silent, _ := client.Dial(t.Context())
		defer silent.Close()
	}
	if status, _, err := client.Status(t.Context()); err != nil || status.State != emit.Working {
		t.Errorf("got %+v, %v", status, err)
	}
	if err := client.Await(t.Context(), func(Status) bool { return true }); err == nil || !strings.Contains(err.Error(), "the most") {
		t.Errorf("one wait too many got %v", err)
	}
	w.feed.Publish(inState(emit.Done))
	for range waits {
		if err := <-ended; err != nil {
			t.Fatal(err)
		}
	}
}

func TestACancelledPromptStillHearsItsOutcome(t *testing.T) {
	for _, outcome := range []error{nil, ErrExited, Error{ErrRefused, "a dialog"}, Error{context.DeadlineExceeded, "late"}} {
		w := &wrapper{prompted: make(chan struct{}), outcome: outcome}
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		go func() {
			<-w.prompted
			cancel()
		}()
		taken := false
		err := overPipes(NewServer(w)).Prompt(ctx, Prompt{Text: "hello"}, func(Status) bool {
			taken = true
			return true
		})
		want := outcome
		if kind := errors.Unwrap(outcome); errors.Is(kind, context.DeadlineExceeded) {
			want = context.Canceled
		} else if kind != nil {
			want = kind
		}
		if taken != (outcome == nil) || !errors.Is(err, want) {
			t.Errorf("for %v, taken is %v, with %v", outcome, taken, err)
		}
	}
}

func TestAPanicCostsOneRequest(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	client := overPipes(NewServer(&wrapper{}))
	if _, err := client.Read(t.Context(), 0); err == nil || errors.Is(err, ErrExited) || !strings.Contains(err.Error(), "--log") {
		t.Errorf("got %v", err)
	}
	if _, _, err := client.Status(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestARequestOfALaterVersion(t *testing.T) {
	client := overPipes(NewServer(&wrapper{}))
	if reply, err := ask[statusReply](t.Context(), client, map[string]any{"v": 99, "op": opStatus, "new": true}); err != nil || reply.Version != Version {
		t.Errorf("got %+v, %v", reply, err)
	}
	if _, err := ask[replyHeader](t.Context(), client, requestHeader{99, "fly"}); err == nil || !strings.Contains(err.Error(), "restart the agent") {
		t.Errorf("got %v", err)
	}
}

func TestASlowSubscriberGetsTheLatest(t *testing.T) {
	var feed Feed
	subscription := feed.Subscribe()
	for n := range 10 * maxUnread {
		feed.Publish(Status{Info: emit.Info{Episode: fmt.Sprint(n)}})
	}
	var last Status
	for range maxUnread {
		last = <-subscription.statuses
	}
	if last != feed.Latest() {
		t.Errorf("the last is %+v", last)
	}
}

func TestCleanPrompt(t *testing.T) {
	for _, saved := range []string{"a\n\tb", "a\r\n\tb\r\n", "\ufeffa\n\tb\n\n"} {
		if got, err := CleanPrompt(saved); got != "a\n\tb" || err != nil {
			t.Errorf("%q gives %q, %v", saved, got, err)
		}
	}
	for text, want := range map[string]string{
		"\t\n\t": "empty", "a\x1b[201~": "control character", "a\u009b": "control character", "\xff": "UTF-8", strings.Repeat("x", MaxPrompt+1): "256 KiB",
	} {
		if _, err := CleanPrompt(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %q", text, err, want)
		}
	}
}
