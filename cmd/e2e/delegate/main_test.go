// Package delegate tests how scripts start agents, hand them work and read their replies, here and on other machines.
package delegate

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestMain(m *testing.M) { termtest.Main(m) }

// expect checks an exit code, and that the output holds each text. It returns what was printed on stdout.
func expect(t *testing.T, result termtest.Result, code int, texts ...string) string {
	t.Helper()
	for _, text := range append(texts, "") {
		if result.Code != code || !strings.Contains(result.Stdout+result.Stderr, text) {
			t.Fatalf("want exit code %d and %q, got %+.2000v", code, text, result)
		}
	}
	return result.Stdout
}

func get(t *testing.T, home *termtest.Home, name string) (info emit.Info) {
	t.Helper()
	if err := json.Unmarshal([]byte(expect(t, home.Run("aw", "get", name, "--json"), 0)), &info); err != nil {
		t.Fatal(err)
	}
	return info
}

func startAsker(home *termtest.Home, name string) (*termtest.Asker, *termtest.Terminal) {
	asker := home.NewAsker(name)
	term := home.Start(asker.Argv...)
	asker.WaitFor(emit.Idle, "")
	return asker, term
}

// inBackground starts a command, and returns a function that waits for its result.
func inBackground(home *termtest.Home, argv ...string) func() termtest.Result {
	result := make(chan termtest.Result, 1)
	go func() { result <- home.Run(argv...) }()
	return func() termtest.Result { return <-result }
}

func waitForOutput(t *testing.T, home *termtest.Home, text string, argv ...string) (out string) {
	t.Helper()
	termtest.Poll(t, func() error {
		result := home.Run(argv...)
		if out = result.Stdout; !strings.Contains(out+result.Stderr, text) {
			return fmt.Errorf("no %q in %+v", text, result)
		}
		return nil
	})
	return out
}

func waitForScreen(t *testing.T, term *termtest.Terminal, text string) {
	t.Helper()
	termtest.Poll(t, func() error {
		if lines := term.Lines(); !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, text) }) {
			return fmt.Errorf("no %q on the screen:\n%s", text, strings.Join(lines, "\n"))
		}
		return nil
	})
}
