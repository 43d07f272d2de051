package tmux_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of TestWhateverTmuxDoesAllEndsUpRight")
	rounds = flag.Int("rounds", 25, "its number of rounds")
)

// world is a server in which every pane has a producer that says what it is told through a FIFO.
type world struct {
	scene
	random    *rand.Rand
	clients   []*termtest.Terminal
	producers map[string]*producer
	history   []string
}

type producer struct {
	// name is empty for a script, and otherwise that of a wrapped agent.
	name  string
	fifo  *os.File
	state emit.State
}

// Each round does a few random things at once, and then compares the status line, the tabs and aw list with the truth.
func TestWhateverTmuxDoesAllEndsUpRight(t *testing.T) {
	run(t, plain+"set -g detach-on-destroy off\n"+glue, func(s scene) {
		w := &world{scene: s, random: rand.New(rand.NewPCG(*seed, 0)), producers: map[string]*producer{}}
		w.clients = []*termtest.Terminal{s.client, s.Attach("main")}
		for _, command := range []string{"new-window", "new-session", "new-session", "split-window"} {
			w.open(command)
		}
		for range *rounds {
			for range 1 + w.random.IntN(4) {
				w.step()
			}
			termtest.Poll(s.t, func() error {
				if err := w.compare(); err != nil {
					return fmt.Errorf("%w\nafter %s", err, strings.Join(w.history, "\n"))
				}
				return nil
			})
		}
	})
}

// try runs a command that tmux may refuse, such as a swap of a window with itself.
func (w *world) try(args ...string) string {
	w.history = append(w.history, strings.Join(args, " "))
	return strings.TrimSpace(w.home.Run(w.Argv(args...)...).Stdout)
}

func pick[T any](w *world, choices ...T) T { return choices[w.random.IntN(len(choices))] }

func (w *world) anyPane() string {
	return pick(w, strings.Fields(w.Do("list-panes", "-a", "-F", "#{pane_id}"))...)
}

func (w *world) anySession() string {
	return pick(w, strings.Fields(w.Do("list-sessions", "-F", "#{session_id}"))...) + ":"
}

// open starts a producer with a command that makes a pane.
func (w *world) open(command string) {
	p, path := &producer{}, w.home.Path(fmt.Sprint("fifo", len(w.history)))
	err := syscall.Mkfifo(path, 0o600)
	if err == nil {
		p.fifo, err = os.OpenFile(path, os.O_RDWR, 0)
	}
	if err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { _ = p.fifo.Close() })
	program := `while read -r state; do aw var aw_state "$state"; done <` + path
	if w.random.IntN(2) == 0 {
		p.name = fmt.Sprint("agent", len(w.history))
		program = "exec aw wrap --name " + p.name + " cat " + path
	}
	args := map[string][]string{"new-window": {"-t", w.anySession()}, "split-window": {"-t", w.anyPane()}}[command]
	if pane := w.try(slices.Concat([]string{command, "-d", "-P", "-F", "#{pane_id}"}, args, []string{program})...); pane != "" {
		w.producers[pane] = p
		w.say(pane)
	}
}

func (w *world) say(pane string) {
	p := w.producers[pane]
	if p.name == "" {
		p.state = pick(w, emit.Waiting, emit.Working, emit.Idle, "")
		fmt.Fprintln(p.fifo, p.state)
	} else {
		p.state = pick(w, emit.Waiting, emit.Working)
		fmt.Fprintf(p.fifo, "\x1b]7501;state=%s\x1b\\", strings.Replace(string(p.state), "waiting", "blocked", 1))
	}
	w.history = append(w.history, pane+" says "+string(p.state))
}

func (w *world) sayAny() {
	for range min(len(w.producers), 1+w.random.IntN(3)) {
		w.say(pick(w, slices.Sorted(maps.Keys(w.producers))...))
	}
}

func (w *world) step() {
	a, b := w.anyPane(), w.anyPane()
	switch move := pick(w, "say", "say", "say", "open", "open", "end", "shuffle", "shuffle", "view", "attach", "pause", "socket"); move {
	case "say":
		w.sayAny()
	case "open":
		w.open(pick(w, "new-window", "new-session", "split-window"))
	case "end":
		// The first pane keeps the server running.
		if w.producers[a] != nil {
			w.try(pick(w, []string{"kill-pane", "-t", a}, []string{"respawn-pane", "-k", "-t", a, "cat"})...)
			delete(w.producers, a)
		}
	case "shuffle":
		w.try(pick(w,
			[]string{"swap-window", "-s", a, "-t", b}, []string{"swap-pane", "-s", a, "-t", b}, []string{"join-pane", "-s", a, "-t", b},
			[]string{"move-window", "-s", a, "-t", w.anySession()}, []string{"link-window", "-d", "-s", a, "-t", w.anySession()},
			[]string{"unlink-window", "-t", a}, []string{"rename-session", "-t", a, fmt.Sprint("s", len(w.history))},
		)...)
	case "view":
		client := pick(w, strings.Fields(w.Do("list-clients", "-F", "#{client_tty}"))...)
		w.try(pick(w, []string{"switch-client", "-c", client, "-t", a}, []string{"resize-pane", "-Z", "-t", a}, []string{"select-pane", "-t", a})...)
	case "attach":
		w.signal(syscall.SIGHUP, w.clients[0].Cmd.Process.Pid)
		w.clients[0].Wait()
		w.history = append(w.history, "a client is replaced")
		w.clients = []*termtest.Terminal{w.clients[1], w.Attach(w.anySession())}
	case "pause", "socket":
		w.history = append(w.history, move)
		w.disturb(move == "pause")
	}
}

// disturb lets producers speak while the server is stopped, or has no socket.
func (w *world) disturb(stop bool) {
	if stop {
		w.signal(syscall.SIGSTOP, w.PID)
	} else if err := os.Remove(w.Socket); err != nil {
		w.t.Fatal(err)
	}
	w.sayAny()
	// This takes long enough for some of them to try tmux.
	termtest.Poll(w.t, w.compareList)
	w.signal(map[bool]syscall.Signal{true: syscall.SIGCONT, false: syscall.SIGUSR1}[stop], w.PID)
	termtest.Poll(w.t, func() error { return w.home.Command(w.Argv("has-session")...).Run() })
}

func (w *world) stateOf(pane string) emit.State {
	if p := w.producers[pane]; p != nil {
		return p.state
	}
	return ""
}

func (w *world) compare() error {
	shown := map[string][]string{}
	byWindow := map[string]emit.Spec{}
	for line := range strings.Lines(w.Do("list-panes", "-a", "-F", "#{session_id}|#{window_id}|#{pane_id}|#{@aw_state}")) {
		f := strings.Split(strings.TrimSuffix(line, "\n"), "|")
		session, window, pane, state := f[0], f[1], f[2], w.stateOf(f[2])
		if f[3] != string(state) {
			return fmt.Errorf("%s has the state %q; want %q", pane, f[3], state)
		}
		if state.Spec().Rank > byWindow[window].Rank {
			byWindow[window] = state.Spec()
		}
		if state != "" {
			shown[session] = append(shown[session], pane+" "+string(state))
		}
	}
	// In tmux 3.7, a format that loops over the panes upsets the order in which list-panes goes through them.
	for line := range strings.Lines(w.Do("list-windows", "-a", "-F", "#{window_id}|#{E:@aw_glyph}")) {
		window, glyph, _ := strings.Cut(regexp.MustCompile(`#\[[^]]*\]|\n`).ReplaceAllString(line, ""), "|")
		if glyph != byWindow[window].Glyph {
			return fmt.Errorf("%s has the glyph %q; want %q", window, glyph, byWindow[window].Glyph)
		}
	}
	if err := w.compareTabs(shown); err != nil {
		return err
	}
	return w.compareList()
}

// compareTabs wants each client to have its own session's records, and exactly one to have each of the rest.
func (w *world) compareTabs(shown map[string][]string) error {
	names := func(records []termtest.Record) (list []string) {
		for _, r := range records {
			list = append(list, r.ID+" "+string(r.State))
		}
		return list
	}
	asSet := func(list []string) []string { return slices.Compact(slices.Sorted(slices.Values(list))) }
	rest, others := asSet(slices.Concat(slices.Collect(maps.Values(shown))...)), []string{}
	for _, c := range w.clients {
		session := regexp.MustCompile(fmt.Sprintf(`(?m)^%d (.*)`, c.Cmd.Process.Pid)).FindStringSubmatch(w.Do("list-clients", "-F", "#{client_pid} #{session_id}"))
		if session == nil {
			return fmt.Errorf("a client has gone: %q", c.Lines())
		}
		snapshot, want := c.Snapshot(), shown[session[1]]
		if got := names(snapshot.Panes); !slices.Equal(asSet(got), asSet(want)) {
			return fmt.Errorf("the client of %s has %q; want %q", session[1], got, want)
		}
		rest = slices.DeleteFunc(rest, func(record string) bool { return slices.Contains(want, record) })
		others = append(others, names(snapshot.Others)...)
	}
	if slices.Sort(others); !slices.Equal(others, rest) {
		return fmt.Errorf("the clients have the others %q; want %q", others, rest)
	}
	return nil
}

func (w *world) compareList() error {
	var agents []emit.Info
	_ = json.Unmarshal([]byte(w.home.Run("aw", "list", "--json").Stdout), &agents) // A failure shows as an empty list.
	got, want := map[string]emit.State{}, map[string]emit.State{}
	for _, agent := range agents {
		got[agent.Name] = agent.State
	}
	for _, p := range w.producers {
		if p.name != "" {
			want[p.name] = p.state
		}
	}
	if !maps.Equal(got, want) {
		return fmt.Errorf("aw list has %v; want %v", got, want)
	}
	return nil
}
