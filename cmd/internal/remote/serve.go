package remote

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"

	"aw/cmd/internal/panes"
	"aw/cmd/internal/spawn"
	"aw/wrap"

	"github.com/hashicorp/yamux"
)

// Serve is the far end. It returns when its input ends.
func Serve(in io.Reader, out io.Writer) error {
	// A shell's start-up files may have left a line unfinished.
	if _, err := fmt.Fprintf(out, "\n%s\n", greeting); err != nil {
		return err
	}
	session, err := yamux.Server(duplex{in, out, func() {}}, streamOptions())
	for s := new(server); err == nil; {
		var stream net.Conn
		if stream, err = session.Accept(); err == nil {
			go s.serve(stream)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

type server struct {
	// told has each agent that the near end has been told of, by its wrapper's process id.
	told sync.Map
}

func (s *server) serve(stream net.Conn) {
	defer stream.Close()
	var r request
	in := bufio.NewReader(io.LimitReader(stream, maxMessage))
	if line, err := in.ReadBytes('\n'); err != nil || json.Unmarshal(line, &r) != nil {
		return
	}
	if r.Op == opConnect {
		s.connect(r.Wrapper, in, stream)
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		_, _ = in.ReadByte() // All that can follow is the end.
		cancel()
	}()
	answers := json.NewEncoder(stream)
	send := func(a answer) { _ = answers.Encode(a) } // If the near end has gone, ctx ends.
	send(s.answer(ctx, r, send))
}

func (s *server) answer(ctx context.Context, r request, send func(answer)) answer {
	one := func(agent wrap.Agent, err error) answer {
		if err != nil {
			return s.tell(nil, err)
		}
		return s.tell([]wrap.Agent{agent}, nil)
	}
	switch {
	case r.Op == opList:
		return s.tell(wrap.List())
	case r.Op == opFind:
		return one(wrap.Find(r.Name))
	case r.Op == opAwait:
		return one(wrap.Await(ctx, r.Name))
	case r.Op == opFollow:
		err := wrap.Follow(ctx, func(agents []wrap.Agent, _ error) { send(s.tell(agents, nil)) })
		if err == nil {
			<-ctx.Done()
		}
		return s.tell(nil, err)
	case r.Op == opSpawn && r.Spawn != nil && len(r.Spawn.Argv) > 0:
		return one(spawn.Start(ctx, *r.Spawn, panes.OpenInDefaultTmux, func(note string) { send(answer{Note: note}) }))
	case r.Op == opPane:
		pane, err := panes.Locate(r.Name, nil)
		if err != nil {
			return s.tell(nil, err)
		}
		text, err := pane.Read(ctx, r.Above)
		a := s.tell(nil, err)
		a.Text = text
		return a
	}
	return answer{Error: fmt.Sprintf("it runs an older aw, which does not know the request %.40q; upgrade aw there", r.Op)}
}

func (s *server) tell(agents []wrap.Agent, err error) (a answer) {
	if err != nil {
		a.Error, a.Exited = err.Error(), errors.Is(err, wrap.ErrExited)
	}
	for _, agent := range agents {
		s.told.Store(agent.WrapperPID(), agent)
		a.Agents = append(a.Agents, entry{agent.Record(), agent.PID, agent.WrapperPID()})
	}
	return a
}

// connect joins a stream to a wrapper's socket. If the wrapper has gone, the stream just ends, as its socket would.
func (s *server) connect(wrapper int, in io.Reader, out io.Writer) {
	told, _ := s.told.Load(wrapper)
	agent, _ := told.(wrap.Agent)
	conn, err := agent.Connect(context.Background())
	if err != nil {
		return
	}
	defer conn.Close()
	go func() {
		_, _ = io.Copy(conn, in)
		conn.Close()
	}()
	_, _ = io.Copy(out, conn)
}
