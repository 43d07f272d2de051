package live

import (
	"bytes"
	"encoding/base64"
	"flag"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aw/wrap/internal/detect"
	"aw/wrap/internal/engine"
	"aw/wrap/internal/relay"

	"github.com/creack/pty"
)

const (
	sabotageVariable = "AW_TEST_SABOTAGE"
	screenText       = "a secret on the screen"
	// patience only ever ends a test that fails.
	patience = 40 * time.Second
)

// Each sabotage runs in the loop. The agent prints nothing until it has called struck.
var sabotages = map[string]func(r *run, struck func()){
	"one panic": func(_ *run, struck func()) {
		struck()
		panic(screenText)
	},
	"endless panics": func(r *run, struck func()) {
		r.engine.Apply(engine.Event{At: r.now, Kind: engine.Report, Data: []byte("working")})
		*r.engine = engine.Engine{}
		struck()
	},
	"a hang": func(_ *run, struck func()) {
		struck()
		select {}
	},
}

// TestMain can turn the test binary into a wrapper whose loop is sabotaged.
func TestMain(m *testing.M) {
	relay.LeadIfAsked(func(io.Writer) {})
	name, asked := os.LookupEnv(sabotageVariable)
	if !asked {
		_ = flag.Set("rapid.seed", "1")
		os.Exit(m.Run())
	}
	program, findErr := relay.Find([]string{"sh", "-c", "until [ -e struck ]; do sleep 0.05; done; seq 200000; exit 3"})
	w, err := New(testConfig("sh", ""))
	if findErr != nil || err != nil {
		os.Exit(1)
	}
	running, err := relay.Start(relay.FindTerminal(), relay.Config{Program: program, Listener: w})
	if err != nil {
		os.Exit(1)
	}
	w.Start(running)
	go func() {
		_ = w.do(patience, func(r *run) { sabotages[name](r, func() { _ = os.WriteFile("struck", nil, 0o600) }) })
	}()
	exit := running.Wait()
	w.Finish(exit.Code, exit.Signal)
	running.Close()
	os.Exit(exit.Code)
}

func testConfig(agent, rulesDir string) Config {
	return Config{
		Settings: engine.Settings{Agent: agent, SettleMS: 700, QuietMS: 5000}, Catalog: detect.Open(rulesDir), Cols: 80, Rows: 24,
		Warn: func(error) {},
	}
}

func TestAFaultSparesTheAgentAndLeavesItsStack(t *testing.T) {
	for name, logged := range map[string]string{"one panic": "faults_test.go", "endless panics": "nil pointer", "a hang": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := t.TempDir()
			wrapper := exec.Command(os.Args[0])
			wrapper.Dir = home
			wrapper.Env = []string{sabotageVariable + "=" + name, "PATH=" + os.Getenv("PATH"), "HOME=" + home, "XDG_RUNTIME_DIR=/dev/null"}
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
			if logged != "" && !bytes.Contains(output, []byte(unknown)) {
				t.Error("the fault did not show as unknown")
			}
			log, _ := os.ReadFile(filepath.Join(home, ".local/state/aw/wrap.jsonl"))
			if !strings.Contains(string(log), logged) || strings.Contains(string(log), screenText) {
				t.Errorf("the log is %s", log)
			}
		})
	}
}
