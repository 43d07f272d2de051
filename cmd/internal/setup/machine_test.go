package setup

import "testing"

func TestATerminalIsKnownByItsCommandLine(t *testing.T) {
	for command, want := range map[string]bool{
		"kitty": true, "/usr/bin/kitty --single-instance": true,
		"/Applications/kitty.app/Contents/MacOS/kitty":             true,
		"/Applications/Nix Apps/kitty.app/Contents/MacOS/kitty -1": true,
		"kitty +runpy x": false, "kitty @ ls": false, "kitty-helper": false,
		"/usr/bin/vim /home/me/.config/kitty":                        false,
		"/usr/bin/lldb /Applications/kitty.app/Contents/MacOS/kitty": false,
	} {
		if startsProgram(command, "kitty") != want {
			t.Errorf("%q: want %v", command, want)
		}
	}
}
