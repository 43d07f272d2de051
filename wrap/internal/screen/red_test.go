package screen

import (
	"strings"
	"testing"
)

func TestRedText(t *testing.T) {
	for output, want := range map[string]string{
		"a\x1b[31mb\x1b[1mc\x1b[39md":                                        "bc",
		"\x1b[91;44ma\x1b[5Cb\x1b[mc":                                        "ab",
		"\x1b[38;5;196ma\x1b[38;5;9mb\x1b[38;5;31mc":                         "ab",
		"\x1b[38;2;255;107;128ma\x1b[38:2::191:97:106mb":                     "ab",
		"\x1b[38;2;215;119;87ma\x1b[38;2;255;95;215mb\x1b[38;2;200;200;200m": "",
		"\x1b[48;2;255;0;31ma\x1b[41mb\x1b[>4;31mc":                          "",
		"\x1b[3|1ma|b\x1b[0mc":                                               "ab",
		"\x1b[31ma" + strings.Repeat("\x1b[32mb", 9000) + "\x1b[31mc":        "c",
	} {
		s, got := New(20, 3), ""
		for piece := range strings.SplitSeq(output, "|") {
			s.Write([]byte(piece))
			got += s.TakeRedText()
		}
		if got != want {
			t.Errorf("%.50q has %q in red, want %q", output, got, want)
		}
	}
}

func FuzzRedText(f *testing.F) {
	f.Add("\x1b[38;5", ";1mab\x1b[")
	f.Fuzz(func(t *testing.T, first, second string) {
		s := New(20, 3)
		for _, piece := range []string{first, second, "m\x1b[0m"} {
			s.Write([]byte(piece))
			s.TakeRedText()
		}
		if s.Write([]byte("a\x1b[31mb")); s.TakeRedText() != "b" {
			t.Error("what came before still counts after a reset")
		}
	})
}
