package live

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"aw/wrap/internal/cast"
	"aw/wrap/internal/engine"
)

const (
	// maxUnwritten is how much of a recording may wait for a slow file.
	maxUnwritten = 32 << 20
	// pieceBytes is the most that is written at once, so that a slow file can be told from one that has stopped.
	pieceBytes = 64 << 10
)

// recorder writes the file of --record, on a goroutine of its own. A nil recorder writes nothing.
type recorder struct {
	file  io.WriteCloser
	start time.Time
	// wake is signalled when there is more to write, and progress when some has been written.
	wake, progress chan struct{}

	mu        sync.Mutex
	lines     *cast.Writer
	unwritten unwritten
	// dropped counts the bytes that there was no room for, since the last Lost event.
	dropped int
	// incomplete says why the recording is not whole, if it is not.
	incomplete error
	broken     bool
}

// unwritten is the lines that wait for the file.
type unwritten []byte

func (u *unwritten) Write(p []byte) (int, error) {
	*u = append(*u, p...)
	return len(p), nil
}

func newRecorder(path string, config engine.Config) (*recorder, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, err
	}
	// It will hold all that is typed and shown, so it is made private even if it was there before.
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if err := file.Chmod(0o600); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	return startRecorder(file, config)
}

// startRecorder writes the header at once, so that a file which takes nothing is an error before the agent starts.
func startRecorder(file io.WriteCloser, config engine.Config) (r *recorder, err error) {
	r = &recorder{file: file, start: config.Start, wake: make(chan struct{}, 1), progress: make(chan struct{}, 1)}
	if r.lines, err = cast.NewWriter(&r.unwritten, config.Header(recordedEnv())); err == nil {
		_, err = file.Write(r.unwritten)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	r.unwritten = nil
	go func() {
		for range r.wake {
			for r.writePiece() {
			}
		}
	}()
	return r, nil
}

func recordedEnv() map[string]*string {
	env := map[string]*string{}
	for name, value := range map[string]string{"TERM": os.Getenv("TERM"), "TERM_PROGRAM": os.Getenv("TERM_PROGRAM"), "TZ": localZone()} {
		if value != "" {
			env[name] = &value
		}
	}
	return env
}

// localZone names this machine's zone, without which a limit's "2pm" means nothing elsewhere.
func localZone() string {
	if name, set := os.LookupEnv("TZ"); set {
		return strings.TrimPrefix(name, ":")
	}
	target, _ := os.Readlink("/etc/localtime")
	_, name, _ := strings.Cut(target, "zoneinfo/")
	return name
}

// write never blocks. What there is no room for is left out, and a Lost event marks the place.
func (r *recorder) write(event engine.Event) {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.broken:
		return
	case len(r.unwritten) > maxUnwritten && event.Kind != engine.Exit:
		r.dropped += max(len(event.Data), 1)
		r.incomplete = errors.New("its file was too slow, so some of the run is missing")
		return
	case event.Kind == engine.Lost:
		r.incomplete = errors.New("aw could not keep up with the output, so some of it is missing")
	}
	if r.dropped > 0 {
		r.encode(engine.Event{At: event.At, Kind: engine.Lost, Data: []byte(strconv.Itoa(r.dropped))})
		r.dropped = 0
	}
	r.encode(event)
	signal(r.wake)
}

func (r *recorder) encode(event engine.Event) {
	_ = r.lines.Write(event.Recorded(r.start)) // It only appends to memory.
}

// writePiece says whether there may be more to write.
func (r *recorder) writePiece() bool {
	r.mu.Lock()
	piece := r.unwritten[:min(len(r.unwritten), pieceBytes)]
	r.mu.Unlock()
	if len(piece) == 0 {
		return false
	}
	_, err := r.file.Write(piece)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.unwritten = r.unwritten[len(piece):]; err != nil {
		r.incomplete, r.broken = err, true
	}
	if r.broken || len(r.unwritten) == 0 {
		r.unwritten = nil
	}
	signal(r.progress)
	return true
}

// close waits for as long as the file keeps taking data. Its error says why the recording is not whole.
func (r *recorder) close() error {
	if r == nil {
		return nil
	}
	for {
		r.mu.Lock()
		left, incomplete := len(r.unwritten), r.incomplete
		r.mu.Unlock()
		if left == 0 {
			return cmp.Or(incomplete, r.file.Close())
		}
		select {
		case <-r.progress:
		case <-time.After(stepWithin):
			return fmt.Errorf("its file has stopped taking data, with %d bytes to go", left)
		}
	}
}
