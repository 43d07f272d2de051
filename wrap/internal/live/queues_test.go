package live

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aw/emit"
	"aw/wrap/internal/engine"
)

func TestTheBacklogIsBoundedAndSaysWhatItLost(t *testing.T) {
	const chunks, size = 1000, 4096
	b := newBacklog()
	for range chunks {
		b.add(engine.Output, make([]byte, size))
	}
	b.add(engine.Input, []byte("k"))
	taken, _ := b.take(batch{})
	events := slices.Collect(taken.events())
	if len(events) != maxOutput/size+2 {
		t.Fatalf("it holds %d events", len(events))
	}
	key, lost := events[len(events)-2], events[len(events)-1]
	if string(key.Data) != "k" || lost.Kind != engine.Lost || string(lost.Data) != fmt.Sprint(chunks*size-maxOutput) {
		t.Errorf("it ends in %q and %q", key, lost)
	}
}

func TestWorkThatWasGivenUpIsNeverDone(t *testing.T) {
	r := newAgent(t, "sh").run
	go r.loop()
	blocked, release, done := make(chan struct{}), make(chan struct{}), false
	slow := make(chan error)
	go func() {
		slow <- r.do(patience, func(*run) {
			close(blocked)
			<-release
		})
	}()
	<-blocked
	if err := r.do(time.Millisecond, func(*run) { done = true }); !errors.Is(err, errBusy) {
		t.Errorf("got %v", err)
	}
	if got := r.Status(); got.Agent != "sh" {
		t.Errorf("while it is busy its status is %+v", got)
	}
	close(release)
	if err := errors.Join(<-slow, r.do(patience, func(*run) {})); err != nil || done {
		t.Errorf("got %v, and done is %v", err, done)
	}
}

func TestWorkThatHasBegunIsNotGivenUp(t *testing.T) {
	r := newAgent(t, "sh").run
	go r.loop()
	for within := time.Microsecond; ; within *= 2 {
		done := false
		err := r.do(within, func(*run) {
			time.Sleep(2 * within) // This outlasts the caller's limit.
			done = true
		})
		if done != (err == nil) {
			t.Fatalf("got %v, and done is %v", err, done)
		} else if done {
			return
		}
	}
}

// slowPane takes nothing until it is opened.
type slowPane struct {
	open chan struct{}
	got  []string
}

func (p *slowPane) Announce(info emit.Info) error {
	return p.Set(emit.Var{Name: "episode", Value: info.Episode})
}

func (p *slowPane) Set(vars ...emit.Var) error {
	<-p.open
	p.got = append(p.got, fmt.Sprint(vars))
	return nil
}

func (p *slowPane) Close() error { return nil }

func TestASlowPaneMissesOnlyOldStates(t *testing.T) {
	pane := &slowPane{open: make(chan struct{})}
	a := newAnnouncer(pane)
	a.announce(emit.Info{Episode: "first"})
	a.focus("token")
	for n := range 10 * maxPending {
		a.set(emit.Var{Name: "aw_info", Value: fmt.Sprint(n)}, emit.Var{Name: "aw_state", Value: fmt.Sprint(n)})
	}
	a.announce(emit.Info{Episode: "last"})
	close(pane.open)
	a.flush()
	all := strings.Join(pane.got, "\n")
	if len(pane.got) > 2*maxPending+1 || !strings.Contains(all, "aw_focus token") || !strings.Contains(all, "episode last") ||
		strings.Count(all, "aw_info") != strings.Count(all, "aw_state") {
		t.Errorf("the pane got\n%s", all)
	}
}

// recordToPipe returns a recorder whose file takes nothing after the header, until the caller reads it.
func recordToPipe(t *testing.T) (r *recorder, header string, file *io.PipeReader) {
	file, writer := io.Pipe()
	t.Cleanup(func() { _ = file.Close() })
	first := make(chan string)
	go func() {
		line := make([]byte, 4096)
		n, _ := file.Read(line)
		first <- string(line[:n])
	}()
	r, err := startRecorder(writer, engine.Config{Settings: engine.Settings{Agent: "sh"}, Cols: 80, Rows: 24, Start: time.Now()})
	if err != nil {
		t.Fatal(err)
	}
	return r, <-first, file
}

func TestARecordingIsWholeOrSaysThatItIsNot(t *testing.T) {
	for name, c := range map[string]struct {
		events int
		whole  bool
	}{"a stall that ends in time": {5000, true}, "too long a stall": {2 * maxUnwrittenEvents, false}} {
		t.Run(name, func(t *testing.T) {
			r, header, file := recordToPipe(t)
			for range c.events {
				r.write(engine.Event{At: r.start, Kind: engine.Output, Data: []byte("~")})
			}
			r.write(engine.Event{At: r.start, Kind: engine.Exit, Data: engine.ExitData(0, 0)})
			closed := make(chan error)
			go func() { closed <- r.close() }()
			text, _ := io.ReadAll(file)
			warned := false
			_, err := engine.Replay{
				Recording: strings.NewReader(header + string(text)), Catalog: testConfig("sh", "").Catalog, OnWarning: func(error) { warned = true },
			}.Run()
			if told := <-closed; err != nil || (told == nil) != c.whole || warned == c.whole || (strings.Count(string(text), "~") == c.events) != c.whole {
				t.Errorf("the wrapper said %v; the replay warned: %v, and ended with %v", told, warned, err)
			}
		})
	}
}

func TestARecordingsFileThatFailsIsReported(t *testing.T) {
	for want, fail := range map[string]func(*io.PipeReader){
		"no space":            func(file *io.PipeReader) { file.CloseWithError(errors.New("no space")) },
		"stopped taking data": func(*io.PipeReader) {},
	} {
		r, _, file := recordToPipe(t)
		fail(file)
		r.write(engine.Event{At: r.start, Kind: engine.Output, Data: []byte("x")})
		if err := r.close(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFileTakesOneRecordingAtATime(t *testing.T) {
	path, config := filepath.Join(t.TempDir(), "run.cast"), engine.Config{Start: time.Now()}
	first, err := newRecorder(path, config)
	if err != nil {
		t.Fatal(err)
	}
	first.write(engine.Event{At: first.start, Kind: engine.Output, Data: []byte("the first run")})
	if _, err := newRecorder(path, config); err == nil || !strings.Contains(err.Error(), "another aw is recording") {
		t.Errorf("a second recording got %v", err)
	}
	if err := first.close(); err != nil {
		t.Fatal(err)
	}
	later, err := newRecorder(path, config)
	if err != nil {
		t.Fatal(err)
	}
	if text, _ := os.ReadFile(path); later.close() != nil || strings.Contains(string(text), "the first run") {
		t.Errorf("a later recording holds %q", text)
	}
}
