package relay

import (
	"testing"
	"time"
)

// On macOS the leader's exit waits until the PTY has been read.
func TestPTYIsStillReadAfterTheAgentHasEnded(t *testing.T) {
	pty, err := openPTY()
	if err != nil {
		t.Fatal(err)
	}
	shown, terminal, err := pipe()
	if err != nil {
		t.Fatal(err)
	}
	out, err := newOutput(pty.master, terminal, new(traffic), outputHooks{func(int, queries, lastingModes) {}, func([]byte) {}, func() {}})
	if err != nil {
		t.Fatal(err)
	}
	go out.loop()
	<-out.do(func() { out.discarding = true })
	written := make(chan error)
	go func() { written <- writeAll(pty.slave, make([]byte, 2*maxDrained)) }()
	select {
	case err := <-written:
		if leaked, _ := waitFor(shown, toRead, noFD, 0); leaked || err != nil {
			t.Errorf("the output reached the terminal: %v; the write's error: %v", leaked, err)
		}
	case <-time.After(time.Minute):
		t.Error("the PTY is not read")
	}
}
