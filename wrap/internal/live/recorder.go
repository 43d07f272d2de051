package live

import (
	"cmp"
	"errors"
	"io"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"aw/wrap/internal/cast"
	"aw/wrap/internal/engine"
)

// This many bytes, in this many events, may wait for a slow file.
const (
	maxUnwrittenBytes  = 32 << 20
	maxUnwrittenEvents = 64 << 10
)

// recorder writes the file of --record, on a goroutine of its own. A nil recorder writes nothing.
type recorder struct {
	start time.Time
	// unwritten ends with an event of no kind.
	unwritten      chan cast.Event
	unwrittenBytes atomic.Int64
	// closed gives the file's first error, or nil, once it is closed.
	closed chan error
	// hasGap says that some of the run has been left out.
	hasGap atomic.Bool
	// dropped counts the bytes that there was no room for, since the last Lost event. It belongs to the loop.
	dropped int
}

func newRecorder(path string, config engine.Config) (*recorder, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if err := claim(file); err != nil {
			return nil, errors.Join(err, file.Close())
		}
	}
	return startRecorder(file, config)
}

// claim empties a file, unless another wrapper is recording to it. It will hold all that is typed and shown,
// so it is made private even if it was there before.
func claim(file *os.File) error {
	if errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK) {
		return errors.New("another aw is recording to " + file.Name() + "; choose another file")
	}
	if err := file.Chmod(0o600); err != nil {
		return err
	}
	return file.Truncate(0)
}

// startRecorder writes the header at once, so that a file which takes nothing is an error before the agent starts.
func startRecorder(file io.WriteCloser, config engine.Config) (*recorder, error) {
	lines, err := cast.NewWriter(file, config.Header(recordedEnv()))
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	const spare = 3 // There is always room for a last Lost, the Exit and the end.
	r := &recorder{start: config.Start, unwritten: make(chan cast.Event, maxUnwrittenEvents+spare), closed: make(chan error, 1)}
	go func() {
		var err error
		for line := <-r.unwritten; line.Kind != ""; line = <-r.unwritten {
			if err == nil {
				err = lines.Write(line)
			}
			r.unwrittenBytes.Add(-int64(len(line.Data)))
		}
		r.closed <- cmp.Or(err, file.Close())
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
	if event.Kind != engine.Exit && (len(r.unwritten)+1 >= maxUnwrittenEvents || r.unwrittenBytes.Load() > maxUnwrittenBytes) {
		r.dropped += max(len(event.Data), 1)
		return
	}
	if r.dropped > 0 {
		r.queue(engine.Event{At: event.At, Kind: engine.Lost, Data: []byte(strconv.Itoa(r.dropped))})
		r.dropped = 0
	}
	r.queue(event)
}

func (r *recorder) queue(event engine.Event) {
	if event.Kind == engine.Lost {
		r.hasGap.Store(true)
	}
	line := event.Recorded(r.start)
	r.unwrittenBytes.Add(int64(len(line.Data)))
	r.unwritten <- line
}

// close waits for as long as the file keeps taking data. Its error says why the recording is not whole.
func (r *recorder) close() error {
	if r == nil {
		return nil
	}
	r.unwritten <- cast.Event{}
	for {
		before := r.unwrittenBytes.Load()
		select {
		case err := <-r.closed:
			if err == nil && r.hasGap.Load() {
				err = errors.New("the output came faster than it could be saved, so some of it is missing")
			}
			return err
		case <-time.After(stepWithin):
			if r.unwrittenBytes.Load() == before {
				return errors.New("its file has stopped taking data")
			}
		}
	}
}
