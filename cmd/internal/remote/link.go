package remote

import (
	"bufio"
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"

	"aw/emit"

	"github.com/hashicorp/yamux"
)

//go:embed find-aw.sh
var findAw string

const (
	// greetWithin is how long a command has to get to aw on the other machine.
	greetWithin = 10 * time.Second
	// maxNoise bounds what a login may print before the greeting, and what is kept of the command's complaints.
	maxNoise = 64 << 10
	// notFound is a shell's exit code for a missing program. Docker and env give it too.
	notFound = 127
)

var (
	errNeedsPassword = errors.New("it asks for a password or does not take your key, and aw never types one; use a key, an ssh agent or ControlMaster")
	errUnknownKey    = errors.New("ssh does not know its host key; connect to it once yourself")
	errOlder         = errors.New("it runs an older aw, which cannot be reached from here; upgrade aw there")
	errNoAw          = errors.New("aw is not installed there, or not in a usual folder")
)

// dial runs a host's command, and returns once aw there has answered. The command ends with the session.
func dial(command []string) (*yamux.Session, error) {
	// Without a terminal, ssh would try an empty password three times, which gets a client banned.
	if filepath.Base(command[0]) == "ssh" {
		command = slices.Concat(command[:1], []string{"-T", "-o", "BatchMode=yes"}, command[1:])
	}
	session, err := start(slices.Concat(command, []string{"aw", "serve"}), "")
	if errors.Is(err, errNoAw) {
		return start(slices.Concat(command, []string{"sh"}), findAw)
	}
	return session, err
}

func start(argv []string, script string) (*yamux.Session, error) {
	ctx, stop := context.WithCancel(context.Background())
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	// A session of its own has no terminal, so nothing can ask the user a question in the middle of the deck.
	cmd.SysProcAttr, cmd.Env = &syscall.SysProcAttr{Setsid: true}, append(os.Environ(), "SSH_ASKPASS_REQUIRE=never")
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	complaints := &noise{onQuestion: stop}
	cmd.Stderr, cmd.WaitDelay = complaints, 100*time.Millisecond // A ControlMaster that it has started keeps the pipe open.
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		stop()
		return nil, fmt.Errorf("its command cannot run: %w", err)
	}
	running.Store(cmd.Process.Pid, nil)
	end := func() {
		stop()
		_ = cmd.Wait()
		running.Delete(cmd.Process.Pid)
	}
	_, _ = io.WriteString(in, script) // If the command has ended, its output says why.
	late := time.AfterFunc(greetWithin, func() { stop(); out.Close() })
	reader := bufio.NewReader(out)
	printed, greeted := awaitGreeting(reader)
	switch inTime := late.Stop(); {
	case inTime && greeted:
		session, err := yamux.Client(duplex{reader, in, func() { stop(); out.Close() }}, streamOptions())
		if err != nil {
			end()
			return nil, err
		}
		go func() {
			<-session.CloseChan()
			end()
		}()
		return session, nil
	case !inTime:
		end()
		return nil, cmp.Or(diagnose(printed+complaints.String()), fmt.Errorf("it is down or slow: no answer came in %s", greetWithin))
	}
	time.AfterFunc(time.Second, stop) // Its output has ended, so its exit code is about to come.
	_ = cmd.Wait()
	end()
	if cmd.ProcessState.ExitCode() == notFound {
		return nil, errNoAw
	}
	said := strings.Split(strings.TrimSpace(cmp.Or(complaints.String(), printed, cmd.ProcessState.String())), "\n")
	return nil, cmp.Or(diagnose(complaints.String()), fmt.Errorf("it is down, or cannot be reached: %s", emit.Line(said[len(said)-1], 200)))
}

func awaitGreeting(reader *bufio.Reader) (printed string, greeted bool) {
	for len(printed) < maxNoise {
		line, err := reader.ReadSlice('\n')
		if string(line) == greeting+"\n" {
			return "", true
		}
		if printed += string(line); err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			break
		}
	}
	return printed, false
}

// diagnose returns nil if the complaints are of no known kind.
func diagnose(complaints string) error {
	switch {
	case strings.Contains(complaints, "unexpected argument serve"):
		return errOlder
	case strings.Contains(complaints, "Host key verification failed"):
		return errUnknownKey
	case regexp.MustCompile(`(?i)permission denied \(|password|passphrase`).MatchString(complaints):
		return errNeedsPassword
	}
	return nil
}

// noise keeps the start of what is written to it.
type noise struct {
	text strings.Builder
	// onQuestion is called if that ends in a prompt for a password, which nobody is going to type.
	onQuestion func()
}

func (n *noise) Write(p []byte) (int, error) {
	n.text.Write(p[:min(len(p), maxNoise-n.text.Len())])
	if regexp.MustCompile(`(?i)pass(word|phrase)[^\n]*: ?$`).Match(p) {
		n.onQuestion()
	}
	return len(p), nil
}

func (n *noise) String() string { return n.text.String() }
