package wrap_test

import (
	"errors"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
)

func TestTimeInWhichAwHoldsTheAgentUpIsNoSilence(t *testing.T) {
	t.Parallel()
	for name, holdUp := range map[string]func(*testing.T, *termtest.Terminal, int) (release func()){
		"the terminal does not read": func(t *testing.T, term *termtest.Terminal, _ int) func() {
			stall(t, term)
			return term.Unstall
		},
		"aw is stopped": func(t *testing.T, _ *termtest.Terminal, wrapper int) func() {
			kill(t, wrapper, syscall.SIGSTOP)
			return func() { kill(t, wrapper, syscall.SIGCONT) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			home := termtest.NewHome(t)
			term := home.Start("aw", "wrap", "--record", "run.cast", "sh", script("spinner.sh"))
			wrapper := family(t, agentOf(t, term))[2]
			term.WaitForVar("aw_state", "idle")
			term.Type("go\r")
			term.WaitFor("Thinking 30")
			release := holdUp(t, term, wrapper)
			time.Sleep(5 * time.Second) // The length is the point: a silence this long would end the turn.
			release()
			termtest.Poll(t, func() error {
				if text, _ := os.ReadFile(home.Path("run.cast")); !strings.Contains(string(text), "aw:released") {
					return errors.New("the recording does not say that aw was held up")
				}
				return nil
			})
			if states := term.Sets("aw_state"); slices.Contains(states, "done") {
				t.Errorf("the states are %v while the agent works", states)
			}
			home.Write("finish", "")
			term.WaitForVar("aw_state", "done")
		})
	}
}
