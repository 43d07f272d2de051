// Package kitty tests the generated watcher in a real kitty under Xvfb.
package kitty

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
)

func TestMain(m *testing.M) {
	if recording := os.Getenv("AW_TEST_RECORDING"); recording != "" {
		playFirstTurn(recording)
	}
	termtest.Main(m)
}

// newHome has the glue installed, after the given lines of aw's config.toml and of kitty.conf.
func newHome(t *testing.T, options, kittyConf string) *termtest.Home {
	t.Helper()
	t.Parallel()
	home := termtest.NewHome(t)
	home.Write(".config/aw/config.toml", options)
	home.Write(".config/kitty/kitty.conf", kittyConf)
	home.InstallKittyGlue()
	return home
}

func start(t *testing.T, options, kittyConf string) (*termtest.Home, *termtest.Kitty) {
	t.Helper()
	home := newHome(t, options, kittyConf)
	return home, home.StartKitty()
}

// copyIn puts a file of testdata into the home.
func copyIn(t *testing.T, home *termtest.Home, source, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + source)
	if err != nil {
		t.Fatal(err)
	}
	return home.Write(name, string(text))
}

func waitForFile(t *testing.T, home *termtest.Home, name, text string) {
	t.Helper()
	termtest.Poll(t, func() error {
		if got := home.Read(name); !strings.Contains(got, text) {
			return fmt.Errorf("%s has %q; want %q in it", name, got, text)
		}
		return nil
	})
}

// keeps fails if the text leaves the bar within three times the delay of seen.
func keeps(t *testing.T, kitty *termtest.Kitty, text string) {
	t.Helper()
	kitty.WaitForBar(text)
	for until := time.Now().Add(1500 * time.Millisecond); time.Now().Before(until); time.Sleep(50 * time.Millisecond) {
		if bar := kitty.Bar(1).Text; !strings.Contains(bar, text) {
			t.Fatalf("the tab bar became %q; want %q to stay", bar, text)
		}
	}
}

func match(pane int) string { return fmt.Sprint("--match=id:", pane) }

// split opens another pane in the given one's tab.
func split(kitty *termtest.Kitty, pane int) int {
	return kitty.Launch(fmt.Sprint("--match=window_id:", pane))
}
