package styled

import (
	"flag"
	"regexp"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestParseKeepsColoursAndHidesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[1;31ma\x1b[22mb\x1b[mc":          "\x1b[0;1;31ma\x1b[0;31mb\x1b[0mc",
		"\x1b[38:2::1:2:3;48;5;200ma":          "\x1b[0;38;2;1;2;3;48;5;200ma\x1b[0m",
		"\x1b[8mconcealed\x1b[2J\x1b]52;c;x\a": "concealed",
		"rm \u202ea":                           "rm \x1b[0;7m<U+202E>\x1b[0ma",
	} {
		if got := Parse([]string{text}, false)[0].String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzOnlyTextAndColoursComeOut(f *testing.F) {
	f.Add("\x1b[38;5;1ma\x1b]2;x\a\x1bP\u009b\xff👩‍👧", 3)
	colours := regexp.MustCompile(`\x1b\[0[0-9;]*m`)
	f.Fuzz(func(t *testing.T, text string, width int) {
		theme := Theme{RGB(0, 0, 0), RGB(255, 255, 255)}
		for _, line := range theme.Adopt(Parse([]string{text}, false))[0].Wrap(width%200 + 1) {
			if out := colours.ReplaceAllString(line.String(), ""); strings.ContainsFunc(out, unicode.IsControl) {
				t.Errorf("got %q", out)
			}
		}
	})
}

func TestWrapLosesNoText(t *testing.T) {
	letters := strings.NewReplacer(" ", "", "│", "", "─", "")
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SampledFrom([]string{"rm", "-rf", " ", "      ", "│", "────", "日本", "é", "❯ 1. ", strings.Repeat("x", 30)})
		text, width := strings.Join(rapid.SliceOfN(parts, 0, 30).Draw(t, "parts"), ""), rapid.IntRange(2, 60).Draw(t, "width")
		var all string
		for _, line := range Text(text, Style{}).Wrap(width) {
			if all += line.Plain(); line.Width() > width {
				t.Fatalf("%q is too wide", line.Plain())
			}
		}
		if letters.Replace(all) != letters.Replace(text) {
			t.Fatalf("got %q", all)
		}
	})
}

func TestTextIsNeverInvisible(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		color := func(name string) Color { return isRGB | Color(rapid.IntRange(0, 0xffffff).Draw(t, name)) }
		theme, style := Theme{color("text"), color("background")}, Style{Fg: color("fg"), Bg: color("bg")}
		if got := theme.Readable(style); contrast(got.Fg, got.Bg) < minContrast {
			t.Fatalf("got %+v", got)
		}
	})
}

func TestOnAnUnknownThemeOnlyMiddlingColoursAreKept(t *testing.T) {
	for color, want := range map[Color]Color{Hex("#cdd6f4"): 0, Hex("#202020"): 0, Hex("#3b9cf5"): Hex("#3b9cf5"), Indexed(3): Indexed(3)} {
		if got := (Theme{}).Readable(Style{Fg: color}).Fg; got != want {
			t.Errorf("%x gave %x", color, got)
		}
	}
}
