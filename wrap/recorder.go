package wrap

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"aw/wrap/internal/cast"
)

// recorder writes --record's file. A nil one writes nothing.
type recorder struct {
	file   *os.File
	events *cast.Writer
	start  time.Time
	err    error
}

func newRecorder(path, agent string, cols, rows int, start time.Time) (*recorder, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	// It will hold all that is typed and shown, even if the file was there before.
	if info, statErr := file.Stat(); statErr == nil && info.Mode().IsRegular() {
		err = file.Chmod(0o600)
	}
	header := cast.Header{Width: cols, Height: rows, Timestamp: float64(start.Unix()), Command: agent, Env: map[string]*string{}}
	for name, value := range map[string]string{"TERM": os.Getenv("TERM"), "TERM_PROGRAM": os.Getenv("TERM_PROGRAM"), "TZ": localZone()} {
		if value != "" {
			header.Env[name] = &value
		}
	}
	events, writeErr := cast.NewWriter(file, header)
	if err = errors.Join(err, writeErr); err != nil {
		return nil, fmt.Errorf("cannot record: %w", errors.Join(err, file.Close()))
	}
	return &recorder{file: file, events: events, start: start}, nil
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

func (r *recorder) write(at time.Time, kind string, data []byte) {
	if r != nil && r.err == nil {
		r.err = r.events.Write(cast.Event{At: at.Sub(r.start), Kind: kind, Data: string(data)})
	}
}

func (r *recorder) close() error {
	if r == nil {
		return nil
	}
	if err := errors.Join(r.err, r.file.Close()); err != nil {
		return fmt.Errorf("the recording is incomplete: %w", err)
	}
	return nil
}
