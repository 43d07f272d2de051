//go:build wezterm

// Package wezterm runs the glue in the WezTerm on the PATH, under Xvfb.
package wezterm

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestMain(m *testing.M) {
	for _, program := range []string{"wezterm", "wezterm-mux-server", "Xvfb", "xdotool", "import", "dbus-daemon", "dbus-send", "dunst", "notify-send", "gdbus", "openbox", "tmux"} {
		if _, err := exec.LookPath(program); err != nil {
			fmt.Fprintf(os.Stderr, "These tests drive a real WezTerm, and %s is not on the PATH. See docs/wezterm.md, \"Testing\".\n", program)
			os.Exit(1)
		}
	}
	version, _ := exec.Command("wezterm", "--version").Output()
	fmt.Printf("Testing on %s", version)
	termtest.Main(m)
}
