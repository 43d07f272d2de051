package control

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestMain(m *testing.M) { termtest.Main(m) }

type listed struct {
	emit.Info
	PID  int  `json:"pid"`
	Seen bool `json:"seen"`
}

// startAgent wraps the line-by-line agent, and waits for its prompt.
func startAgent(home *termtest.Home, flags ...string) *termtest.Terminal {
	script := filepath.Join(termtest.Root(), "cmd/e2e/control/testdata/agent.sh")
	term := home.Start(append(append([]string{"aw", "wrap"}, flags...), script)...)
	term.WaitForVar("aw_state", "idle")
	return term
}

func decode[T any](t *testing.T, result termtest.Result) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(result.Stdout), &value); err != nil || result.Code != 0 {
		t.Fatalf("%v: %+v", err, result)
	}
	return value
}

// expect checks an exit code, and that the output holds each text.
func expect(t *testing.T, result termtest.Result, code int, texts ...string) {
	t.Helper()
	for _, text := range append(texts, "") {
		if result.Code != code || !strings.Contains(result.Stdout+result.Stderr, text) {
			t.Fatalf("want exit code %d and %q, got %+v", code, texts, result)
		}
	}
}

// waitForFile polls until a file of the home holds the text, and nothing else.
func waitForFile(t *testing.T, home *termtest.Home, name, want string) {
	t.Helper()
	termtest.Poll(t, func() error {
		if got := home.Read(name); got != want {
			return fmt.Errorf("%s holds %q, not %q", name, got, want)
		}
		return nil
	})
}

// waitForNames polls until aw list has just these agents.
func waitForNames(t *testing.T, home *termtest.Home, want ...string) {
	t.Helper()
	termtest.Poll(t, func() error {
		var got []string
		for _, agent := range decode[[]listed](t, home.Run("aw", "list", "--json")) {
			got = append(got, agent.Name)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			return fmt.Errorf("aw list has %q, not %q", got, want)
		}
		return nil
	})
}

// waitForInfo polls until the latest aw_info satisfies a condition.
func waitForInfo(t *testing.T, term *termtest.Terminal, holds func(emit.Info) bool) {
	t.Helper()
	termtest.Poll(t, func() error {
		if !holds(term.Info()) {
			return fmt.Errorf("aw_info was set to %q", term.Sets("aw_info"))
		}
		return nil
	})
}
