package relay

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// inputRig is the input loop between a pipe, which stands for the keyboard, and a real PTY in raw mode.
type inputRig struct {
	*input
	t        *testing.T
	keyboard int
	// typed gets a value for each read of keys.
	typed chan struct{}
}

func newInputRig(t *testing.T) *inputRig {
	t.Parallel()
	pty, err := openPTY()
	if err != nil {
		t.Fatal(err)
	}
	if _, err := term.MakeRaw(pty.slave); err != nil {
		t.Fatal(err)
	}
	terminal, keyboard, err := pipe()
	if err != nil {
		t.Fatal(err)
	}
	rig := &inputRig{t: t, keyboard: keyboard, typed: make(chan struct{}, 1)}
	if rig.input, err = newInput(terminal, pty, new(traffic), inputHooks{read: func([]byte) { rig.typed <- struct{}{} }, broken: func() {}}); err != nil {
		t.Fatal(err)
	}
	rig.listen(true)
	go rig.loop()
	return rig
}

func (r *inputRig) until(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(40 * time.Second); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func (r *inputRig) press(keys string) {
	_ = writeAll(r.keyboard, []byte(keys))
	<-r.typed
}

// sendToPTY returns when the text has been written.
func (r *inputRig) sendToPTY(text string) {
	r.send([]byte(text))
	r.until("the text is written", func() bool {
		r.writing.Lock()
		defer r.writing.Unlock()
		return r.sends.empty()
	})
}

func (r *inputRig) agentReads(want string) {
	r.t.Helper()
	var got []byte
	r.until("the agent has read "+want, func() bool {
		if buffer := make([]byte, 100); r.pty.hasInput() {
			n, _ := unix.Read(r.pty.slave, buffer)
			got = append(got, buffer[:max(n, 0)]...)
		}
		return len(got) >= len(want)
	})
	if string(got) != want {
		r.t.Fatalf("the agent read %q; want %q", got, want)
	}
}

func TestSendWaitsForTheRestOfAKeyOrPasteButNotForEver(t *testing.T) {
	for _, unfinished := range []string{"\x1b", "\x1b]", "\x1b[", "\xe6", "\x1b[M!", "\x1b[200~text", "\x1b[200~text\x1b[20"} {
		t.Run(strings.ToValidUTF8(unfinished, "?"), func(t *testing.T) {
			rig := newInputRig(t)
			start := time.Now()
			rig.press(unfinished)
			rig.send([]byte("sent"))
			rig.agentReads(unfinished + "sent")
			least := keyGap
			if strings.Contains(unfinished, "200~") {
				least = pasteGap
			}
			if waited := time.Since(start); waited < least {
				t.Errorf("the text came after only %v", waited)
			}
		})
	}
}

func TestSentTextIsUnreadUntilTheAgentReadsIt(t *testing.T) {
	rig := newInputRig(t)
	for range 200 {
		rig.send([]byte("x"))
		for range 20 {
			if !rig.unread() {
				t.Fatal("the text counts as read on its way to the PTY")
			}
		}
		rig.agentReads("x")
		rig.until("it counts as read", func() bool { return !rig.unread() })
	}
}

func TestUnreadTextCanBeTakenBack(t *testing.T) {
	rig := newInputRig(t)
	rig.press("earlier")
	rig.agentReads("earlier")
	rig.sendToPTY("\r")
	rig.until("it is taken back", rig.discardUnread)
	if rig.discardUnread() {
		t.Error("it was taken back twice")
	}
	rig.press("later")
	rig.agentReads("later")
}

func TestTakingTextBackNeverCostsAKey(t *testing.T) {
	rig := newInputRig(t)
	rig.press("mine")
	rig.until("the keys are written", rig.pty.hasInput)
	rig.sendToPTY("\r")
	if rig.discardUnread() {
		t.Error("the text was reported as taken back")
	}
	rig.agentReads("mine\r")
}

func TestKeysThatAreMeantForOneScreenWaitForNothing(t *testing.T) {
	rig := newInputRig(t)
	mark := rig.traffic.ended.Load()
	rig.press("a")
	rig.agentReads("a")
	if rig.sendIfStill([]byte("1"), mark) {
		t.Error("a key was sent although the user had typed since the mark")
	}
	isSent := func() bool { return rig.sendIfStill([]byte("2"), rig.traffic.ended.Load()) }
	rig.until("the key is sent", isSent)
	rig.until("the key has arrived", rig.pty.hasInput)
	if isSent() {
		t.Error("a key was sent behind one that is unread")
	}
	rig.agentReads("2")

	_ = writeAll(rig.pty.slave, []byte("another dialog"))
	_, _ = waitFor(rig.pty.master, toRead, noFD, 40*time.Second)
	if isSent() {
		t.Error("a key was sent although output was on its way")
	}
}
