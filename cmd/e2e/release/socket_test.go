package release

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
)

// exchange is one connection to a wrapper: a request and its replies.
type exchange struct {
	Request map[string]any `json:"request"`
	Replies []any          `json:"replies"`
}

// listener is a socket in a wrapper's place, in a runtime folder of its own.
type listener struct {
	path      string
	mu        sync.Mutex
	exchanges []exchange
	// asked has the op of each request that the stand-in for a wrapper knew.
	asked []any
	open  sync.WaitGroup
}

func (r release) listen(answer func(l *listener, request map[string]any, client net.Conn)) *listener {
	l := &listener{path: r.home.Path(fmt.Sprintf("other/aw/%d-00000000.sock", os.Getpid()))}
	r.must(os.MkdirAll(filepath.Dir(l.path), 0o700))
	socket, err := net.Listen("unix", l.path)
	r.must(err)
	r.t.Cleanup(func() { _ = socket.Close() })
	go func() {
		for client, err := socket.Accept(); err == nil; client, err = socket.Accept() {
			l.open.Go(func() {
				defer client.Close()
				var request map[string]any
				if json.NewDecoder(client).Decode(&request) == nil {
					answer(l, request, client)
				}
			})
		}
	}()
	return l
}

// variables make a shell command talk to this socket.
func (l *listener) variables() string {
	return fmt.Sprintf("export AW_SOCKET=%s XDG_RUNTIME_DIR=%s; ", l.path, filepath.Dir(filepath.Dir(l.path)))
}

// take returns the exchanges since the last call.
func (l *listener) take() []exchange {
	l.open.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	taken := l.exchanges
	l.exchanges = nil
	return taken
}

func (s session) send(request any) (net.Conn, error) {
	wrapper, err := net.Dial("unix", s.socket)
	if err != nil {
		return nil, err
	}
	_ = wrapper.SetDeadline(time.Now().Add(termtest.Patience))
	return wrapper, json.NewEncoder(wrapper).Encode(request)
}

func (s session) firstReply(request any) string {
	wrapper, err := s.send(request)
	s.must(err)
	defer wrapper.Close()
	reply, err := bufio.NewReader(wrapper).ReadString('\n')
	s.must(err)
	return reply
}

// startProxy passes each connection on to the wrapper, and keeps what was said.
func (s session) startProxy() *listener {
	return s.listen(func(l *listener, request map[string]any, client net.Conn) {
		l.mu.Lock()
		defer l.mu.Unlock()
		wrapper, err := s.send(request)
		if err != nil {
			return
		}
		go func() {
			_, _ = io.Copy(io.Discard, client)
			_ = wrapper.Close()
		}()
		var replies strings.Builder
		_, _ = io.Copy(io.MultiWriter(&replies, client), wrapper)
		list, _ := decode(replies.String()).([]any)
		// These name the pane in which the request was recorded, which no later run has.
		delete(request, "terminal")
		delete(request, "place")
		l.exchanges = append(l.exchanges, exchange{request, list})
	})
}

func TestTodaysWrapperAnswersTheReleasesRequests(t *testing.T) {
	eachRelease(t, func(r release) {
		s := r.startSession()
		var first struct{ Standing struct{ PID int } }
		r.must(json.Unmarshal([]byte(s.firstReply(map[string]string{"op": "get"})), &first))
		commands := r.sessionCommands()
		for i, old := range commands {
			if old.Line == pressEnter {
				s.run("", old.Line)
				// The next command began by asking for the state, in the moment before the key took effect.
				commands[i+1].Exchanges = commands[i+1].Exchanges[1:]
			}
			for _, e := range old.Exchanges {
				if e.Request["lineage"] != nil {
					e.Request["lineage"] = []int{first.Standing.PID}
				}
				s.wantReply(old.Line, e)
			}
		}
	})
}

// wantReply sends a request until it gets the reply at which the release's client stopped reading. Only a request
// that changes nothing is sent again: the state that it asks for may take a moment to come.
func (s session) wantReply(line string, e exchange) {
	s.t.Helper()
	termtest.Poll(s.t, func() error {
		wrapper, err := s.send(e.Request)
		s.must(err)
		defer wrapper.Close()
		var replies []any
		for decoder := json.NewDecoder(wrapper); covers(e.Replies[len(e.Replies)-1:], replies) != nil; {
			var reply json.RawMessage
			if decoder.Decode(&reply) != nil {
				err := fmt.Errorf("%s: %v: %w", line, e.Request, covers(e.Replies[len(e.Replies)-1:], replies))
				if e.Request["op"] != "get" {
					s.t.Fatal(err)
				}
				return err
			}
			replies = append(replies, decode(s.portable(string(reply))).([]any)...)
		}
		return nil
	})
}

// The stand-in for the release's wrapper gives the recorded replies to a request that holds all that the release's
// own client sent, and to any other request the reply that the release gave to one that it did not know.
func TestTodaysCommandsWorkWithTheReleasesWrapper(t *testing.T) {
	eachRelease(t, func(r release) {
		unknown := r.read("unknown-request.json")
		standIn := r.listen(func(l *listener, request map[string]any, client net.Conn) {
			l.mu.Lock()
			at := slices.IndexFunc(l.exchanges, func(e exchange) bool { return covers(e.Request, request) == nil })
			if at < 0 {
				l.mu.Unlock()
				_, _ = io.WriteString(client, strings.ReplaceAll(unknown, "OP", fmt.Sprint(request["op"])))
				return
			}
			replies := l.exchanges[at].Replies
			l.asked = append(l.asked, request["op"])
			l.mu.Unlock()
			for _, reply := range replies {
				_ = json.NewEncoder(client).Encode(reply)
			}
			if !strings.Contains(fmt.Sprint(replies), "ended:true") {
				_, _ = io.Copy(io.Discard, client) // A wrapper keeps a follower's connection open.
			}
		})
		for _, old := range r.sessionCommands() {
			if old.Line == pressEnter {
				continue
			}
			standIn.mu.Lock()
			standIn.exchanges, standIn.asked = old.Exchanges, nil
			standIn.mu.Unlock()
			r.wantResult(old, r.home.Run("sh", "-c", standIn.variables()+old.Line))
			standIn.take()
			if op := old.Exchanges[len(old.Exchanges)-1].Request["op"]; !slices.Contains(standIn.asked, op) {
				r.t.Errorf("%s no longer sends %v", old.Line, old.Exchanges[len(old.Exchanges)-1].Request)
			}
		}
	})
}
