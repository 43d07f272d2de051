package wrap

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"syscall"
	"time"

	"aw/emit"
	"aw/wrap/internal/cast"
	"aw/wrap/internal/control"
	"aw/wrap/internal/detect"
)

const (
	socketVariable = "AW_SOCKET"
	// farewell bounds each step of leaving, and of giving the shell back.
	farewell = 2 * time.Second
)

// link is the relay as the monitor sees it. None of its methods blocks.
type link interface {
	Insert(p []byte)
	Send(p []byte) error
	Pid() int
	FollowCwd() string
}

// monitor is the face that the relay sees: it hands events to a watcher that runs beside the relay.
type monitor struct {
	backlog *backlog
	watcher *watcher
	server  *control.Server
	name    control.Name
}

// agentName is what the pane and its records are called.
func agentName(cmd Command, opts Options) string {
	if cmd.Agent != "" {
		return strings.ToLower(cmd.Agent)
	}
	return detect.Open(opts.RulesDir).Identify(cmd.Argv)
}

func warn(err error) { fmt.Fprintf(os.Stderr, "aw: %v\r\n", err) }

// newMonitor fails only if it cannot record. Whatever else goes wrong, the agent still runs.
func newMonitor(cmd Command, opts Options, cols, rows int) (*monitor, error) {
	agent, start := agentName(cmd, opts), time.Now()
	recorder, err := newRecorder(cmd.Record, agent, cols, rows, start)
	if err != nil {
		return nil, err
	}
	catalog := detect.Open(opts.RulesDir)
	for _, problem := range catalog.Problems {
		warn(problem)
	}
	m := &monitor{backlog: newBacklog()}
	m.listen(emit.Info{Name: cmp.Or(cmd.Name, agent)}.Clean().Name)
	host, _ := os.Hostname()
	m.watcher = &watcher{
		backlog: m.backlog, recorder: recorder, start: start, cols: cols, rows: rows, catalog: catalog, opts: opts,
		base: emit.Info{Agent: agent, Name: cmp.Or(cmd.Name, m.name.Text), Host: host},
	}
	return m, nil
}

func (m *monitor) listen(name string) {
	m.name.Text = name
	dir, err := control.MakeFolder()
	if err == nil {
		m.name = control.ClaimName(dir, name)
		m.server, err = control.Listen(dir)
	}
	if err != nil {
		warn(fmt.Errorf("hooks and aw list cannot reach this agent: %w", err))
	}
}

// env always sets the variable: an outer wrapper's socket is not this agent's.
func (m *monitor) env() []string {
	if m.server == nil {
		return []string{socketVariable + "="}
	}
	return []string{socketVariable + "=" + m.server.Path}
}

func (m *monitor) attach(link link) {
	m.watcher.begin(link)
	if m.server != nil {
		go control.Serve(m.server, m.watcher.serve)
	}
}

func (m *monitor) Output(p []byte) { m.backlog.add(cast.Output, p) }

func (m *monitor) Input(p []byte) { m.backlog.add(cast.Input, p) }

func (m *monitor) Resize(cols, rows int) {
	m.backlog.add(cast.Resize, fmt.Appendf(nil, "%dx%d", cols, rows))
}

// Suspend clears the state, because the pane is about to be the shell's.
func (m *monitor) Suspend() {
	w := m.watcher
	w.do(farewell, func() { w.setSuspended(true) })
	w.announcer.clear()
	w.announcer.flush(farewell)
}

func (m *monitor) Resume() {
	w := m.watcher
	w.do(farewell, func() { w.setSuspended(false) })
}

func (m *monitor) finish(code int, signal syscall.Signal) {
	if m.server != nil {
		m.server.Close()
	}
	m.name.Release()
	w := m.watcher
	if w.link == nil {
		_ = w.recorder.close() // It holds only a header, and the failure to start is what matters.
		return
	}
	if !w.do(farewell, func() { w.leave(code, signal) }) {
		w.announcer.clear()
	}
	w.announcer.close(farewell)
	w.followers.part(farewell / 4)
}
