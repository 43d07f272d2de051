package wrap

import (
	"bytes"
	"encoding/base64"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"aw/wrap/internal/cast"
	"aw/wrap/internal/relay"

	"github.com/creack/pty"
)

const sabotageVariable = "AW_TEST_SABOTAGE"

// TestMain turns the test binary into a wrapper whose own reading of the screen is broken.
func TestMain(m *testing.M) {
	sabotage, asked := os.LookupEnv(sabotageVariable)
	if !asked {
		os.Exit(m.Run())
	}
	cmd := Command{Argv: []string{"sh", "-c", "sleep 1; seq 200000; exit 3"}}
	program, findErr := relay.Find(cmd.Argv)
	watching, err := newMonitor(cmd, DefaultOptions(), 80, 24)
	if findErr != nil || err != nil {
		os.Exit(1)
	}
	running, err := relay.Start(relay.FindTerminal(), relay.Config{Program: program, Observer: watching})
	if err != nil {
		os.Exit(1)
	}
	watching.attach(running)
	w := watching.watcher
	go w.do(time.Minute, map[string]func(){
		"emulator": func() { w.observer.screen = nil },
		"rules":    func() { w.observer.reader = nil },
		"hang":     func() { select {} },
	}[sabotage])
	exit := running.Wait()
	watching.finish(exit.Code, exit.Signal)
	running.Close()
	os.Exit(exit.Code)
}

func TestAFaultInTheReadingSparesTheAgent(t *testing.T) {
	for _, sabotage := range []string{"emulator", "rules", "hang"} {
		t.Run(sabotage, func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			wrapper := exec.Command(os.Args[0])
			wrapper.Env = []string{sabotageVariable + "=" + sabotage, "PATH=" + os.Getenv("PATH"), "HOME=" + home, "XDG_RUNTIME_DIR=" + home}
			terminal, err := pty.Start(wrapper)
			if err != nil {
				t.Fatal(err)
			}
			defer terminal.Close()
			output, _ := io.ReadAll(terminal) // It ends in an error once the last writer has gone.
			_ = wrapper.Wait()
			if lines := bytes.Count(output, []byte("\n")); lines != 200000 || wrapper.ProcessState.ExitCode() != 3 {
				t.Errorf("%d lines arrived, and it ended with %v", lines, wrapper.ProcessState)
			}
			if !bytes.HasSuffix(output, []byte("aw_state=\a")) {
				t.Errorf("the state is not cleared: %q", output[max(0, len(output)-200):])
			}
			unknown := "aw_state=" + base64.StdEncoding.EncodeToString([]byte("unknown"))
			if sabotage == "emulator" && !strings.Contains(string(output), unknown) {
				t.Error("the fault did not show as unknown")
			}
		})
	}
}

func TestTheBacklogIsBounded(t *testing.T) {
	b, chunk := newBacklog(), make([]byte, 4096)
	for range 10_000 {
		b.add(cast.Output, chunk)
	}
	b.add(cast.Input, []byte("k"))
	if taken, _ := b.take(batch{}); len(taken.data) != maxBacklog+1 {
		t.Errorf("it holds %d bytes", len(taken.data))
	}
}
