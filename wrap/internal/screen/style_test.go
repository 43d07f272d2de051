package screen

import (
	"regexp"
	"strings"
	"testing"
)

var sgr = regexp.MustCompile(`\x1b\[[0-9;]*m`)

func TestStyled(t *testing.T) {
	// Both sides have < for the start of a control sequence.
	for name, c := range map[string]struct{ output, want string }{
		"plain text has no sequence":       {"a<31m<mb", "ab||"},
		"each kind of colour":              {"<31;102ma<38;5;1;48;2;0;0;7mb", "<0;31;102ma<0;38;5;1;48;2;0;0;7mb<0m||"},
		"colons":                           {"<38:2::1:2:3;4:3ma<38:2:4:5:6;4:0;58:5:1mb", "<0;4;38;2;1;2;3ma<0;38;2;4;5;6mb<0m||"},
		"each attribute, on and off":       {"<1;2;3;4;5;7;9ma<22;23;24;27;29mb", "<0;1;2;3;4;7;9ma<0mb||"},
		"bad colours are ignored":          {"<32m<38;5;256m<38;2;1m<48m<58;5;1m<>4;1ma", "<0;32ma<0m||"},
		"each line stands alone":           {"<31ma\r\nb", "<0;31ma<0m|<0;31mb<0m|"},
		"blanks stay with a background":    {"a<7m <0;4m  \r\n<0;44m<K", "a<0;7m <0m|<0;44m      <0m|"},
		"a repainted row erases in colour": {"<31ma<0;44m<K\r\nb", "<0;31ma<0;44m     <0m|<0;44mb<0m|"},
		"wide characters and accents":      {"日<1me<m\u0301<32m本", "日<0;1me\u0301<0;32m本<0m||"},
		"the alternate screen":             {"<31ma<?1049h<44m<2J<?1049lb", "<0;31mab<0m||"},
		"a reset":                          {"<41ma\x1bcb", "b||"},
		"a flood keeps its colour":         {"<32m" + strings.Repeat("line\r\n", 9000) + "a", "<0;32mline<0m|<0;32mline<0m|<0;32ma<0m"},
	} {
		t.Run(name, func(t *testing.T) {
			lines := shown(6, 3, strings.ReplaceAll(c.output, "<", "\x1b[")).Styled()
			if got := strings.ReplaceAll(strings.Join(lines, "|"), "\x1b[", "<"); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestStylesStayWithTheirTextThroughAResize(t *testing.T) {
	s := shown(6, 3, "a\r\n\x1b[3mb\r\n\x1b[0;41mcdef")
	s.Resize(2, 2)
	s.Resize(6, 3)
	if got, want := strings.Join(s.Styled(), "|"), "\x1b[0;3mb\x1b[0m|\x1b[0;41mcd\x1b[0m|"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if s.StyleAt(0, 0) != (Style{Attributes: Italic}) || !s.StyleAt(1, 1).HasBackground() || s.StyleAt(-1, 1) != s.StyleAt(0, 9) {
		t.Errorf("the cells have the styles %v", s.grid.paint)
	}
}
