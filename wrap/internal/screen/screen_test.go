package screen

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func shown(cols, rows int, output ...string) *Screen {
	s := New(cols, rows)
	for _, part := range output {
		s.Write([]byte(part))
	}
	return s
}

func TestText(t *testing.T) {
	for name, c := range map[string]struct{ output, want string }{
		"kitty keyboard modes leave the cursor": {"\x1b7\nab\x1b[>1u\x1b[?u\x1b[<uc", "|abc|"},
		"a graphics query does not scroll":      {"a\x1b[?1;1S", "a||"},
		"a wide character takes two cells":      {"日本語\x1b[7Gx", "日本語x||"},
		"a wide character wraps whole":          {strings.Repeat("a", 19) + "日", strings.Repeat("a", 19) + "|日|"},
		"half a wide character is a blank":      {"日b\x1b[1Ga", "a b||"},
		"a wide character needs its right half": {"日b\x1b[2Ga", " ab||"},
		"a flag takes two cells":                {"🇯🇵\x1b[3Gx", "🇯🇵x||"},
		"an accent takes no cell":               {"e\u0301x\x1b[3Gy", "e\u0301xy||"},
		"an empty parameter is the default":     {"\n\x1b[;5Hx", "    x||"},
		"text that comes with its width":        {"xxxxxx\r\x1b]66;w=1;△\x1b\\a\x1b]66;n=1:w=2;●\ab\x1b]66;;cd\a", "△a● bcd||"},
		"a count of 0 is 1":                     {"\x1b[0Cx", " x||"},
		"repeat":                                {"a\x1b[4b", "aaaaa||"},
		"a second character set prints nothing": {"\x1b)0a", "a||"},
		"line drawing":                          {"\x1b(0lqk\x1b(Bq", "┌─┐q||"},
		"leaving the main screen does nothing":  {"a\x1b[?1049lb", "ab||"},
		"the alternate screen comes and goes":   {"a\x1b[?1049h\x1b[3;3Hzz\x1b[?1049lb", "ab||"},
		"negative counts are ignored":           {"abc\x1b[1G\x1b[-5@\x1b[-5P", "abc||"},
		"huge counts are clamped":               {"abc\x1b[2G\x1b[9223372036854775807@\x1b[99999999999Ix", "a" + strings.Repeat(" ", 18) + "x||"},
		"a reset clears every column":           {"\x1b[1;18Hxyz\x1bca", "a||"},
		"scrolling":                             {"1\r\n2\r\n3\r\n4", "2|3|4"},
		"scrolling a region":                    {"1\r\n2\r\n3\x1b[1;2r\x1b[2;1H\nx", "2|x|3"},
		"reverse index":                         {"1\r\n2\x1b[H\x1bMx", "x|1|2"},
		"inserting and deleting lines":          {"1\r\n2\r\n3\x1b[1;1H\x1b[M\x1b[2;1H\x1b[L", "2||3"},
		"deleting characters":                   {"abcd\x1b[2G\x1b[2P", "ad||"},
		"erasing above":                         {"1\r\n22\r\n3\x1b[2;1H\x1b[1J", "| 2|3"},
		"erasing after a full line":             {strings.Repeat("a", 20) + "\x1b[K", strings.Repeat("a", 20) + "||"},
		"no wrapping":                           {"\x1b[?7l" + strings.Repeat("a", 22) + "b", strings.Repeat("a", 19) + "b||"},
		"CAN abandons a sequence":               {"\x1b[3\x18a\x1b]0;t\x18b", "ab||"},
		"strings draw nothing":                  {"\x1bP+q\a41\x1b\\a\x1b_Gi=1\x1b\\b", "ab||"},
		"bad UTF-8":                             {"\xe2\x82a", "\ufffd\ufffda||"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := strings.Join(shown(20, 3, c.output).Snapshot().Lines, "|"); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestTitleProgressAndModes(t *testing.T) {
	s := shown(20, 3, "\x1b]0;✳ a;b\x1b\\\x1b]9;4;3\a\x1b[?2004;2026h\x1b[?25l")
	if got := s.Snapshot(); got.Title != "✳ a;b" || !got.Progress || !got.BracketedPaste || !got.CursorHidden || !s.MidFrame() {
		t.Errorf("after setting: %+v", got)
	}
	s.Write([]byte("\x1b]2;\a\x1b]9;4;0\a\x1b[?2026l"))
	if got := s.Snapshot(); got.Title != "" || got.Progress || s.MidFrame() {
		t.Errorf("after clearing: %+v", got)
	}
}

func TestReports(t *testing.T) {
	s := shown(20, 3, "\x1b]7501;?\a\x1b]7501;state=done\x1b\\\x1b]1337;SetUserVar=aw_state=ZG9uZQ==\a",
		"\x1b]1337;SetUserVar=other=eA==\a\x1bPtmux;\x1b\x1b]1337;SetUserVar=aw_state=aWRsZQ==\a\x1b\\x")
	if got, want := s.TakeReports(), []Report{{StatusReport, "state=done"}, {StateVariable, "done"}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := s.Snapshot().Lines[0]; got != "x" {
		t.Errorf("after a passthrough the screen has %q", got)
	}
}

func TestHistoryKeepsTheLatestLines(t *testing.T) {
	s := New(20, 3)
	for i := range 2000 {
		s.Write(fmt.Appendf(nil, "\x1b[31mline %d\x1b[m\r\n", i))
		if i%700 == 0 || i == 1996 {
			s.Snapshot()
		}
	}
	if got, want := s.Above(3), []string{"line 1995", "line 1996", "line 1997"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := len(s.Above(9999)); got != MaxHistory {
		t.Errorf("%d lines are kept", got)
	}
}

func TestOddSizesAreUsable(t *testing.T) {
	for _, size := range [][2]int{{0, 0}, {1, 1}, {-1, 5}, {1000, 1000}, {65535, 65535}} {
		snap := shown(size[0], size[1], "日\r\nx").Snapshot()
		if !slices.Contains(snap.Lines, "x") || snap.Cols*len(snap.Lines) > maxCells {
			t.Errorf("%v gives %d by %d, without the text", size, snap.Cols, len(snap.Lines))
		}
	}
}

var fragments = []string{
	"a", "word ", "\rrow\x1b[1m é\x1b[K\r", "\x1b[2;1Hb\x7f\x1b[K\x1b[4;2H", "日本", "e\u0301", "\u0301", "\r\n", "\n", "\r", "\t", "\b", "\x1b[K", "\x1b[1K", "\x1b[2K", "\x1b[J", "\x1b[1J", "\x1b[2J",
	"\x1b[H", "\x1b[3;7H", "\x1b[2A", "\x1b[B", "\x1b[5C", "\x1b[2@", "\x1b[3P", "\x1b[L", "\x1b[M", "\x1b[2S", "\x1b[T", "\x1b[4X", "\x1b[3b",
	"\x1b[2;4r", "\x1b[1;3r", "\x1b[r", "\x1bM", "\x1b7", "\x1b8", "\x1bc", "\x1b[?1049h", "\x1b[?1049l", "\x1b[38;5;1m", "\x1b[44;2m", "\x1b[m", "\x1b]0;t\a",
	"\x1b]7501;state=idle\x1b\\", "\x1bPtmux;\x1b\x1b]0;u\a\x1b\\", "\x1b", "\x1b[", "\xe2", "\x18",
}

// checkSplit demands the same screen from output in pieces, with a snapshot after each, as from one write.
func checkSplit(t interface{ Fatalf(string, ...any) }, output []byte, cut func() int) {
	whole, split := shown(12, 5, string(output)), New(12, 5)
	for rest := output; len(rest) > 0; {
		n := min(len(rest), cut())
		split.Write(rest[:n])
		split.Snapshot()
		rest = rest[n:]
	}
	view := func(s *Screen) []any { return []any{s.Snapshot(), s.Styled(), s.Above(MaxHistory), s.TakeReports()} }
	if got, want := view(split), view(whole); !reflect.DeepEqual(got, want) {
		t.Fatalf("%q\nin pieces: %#v\nwhole:     %#v", output, got, want)
	}
	for y, line := range whole.Styled() {
		if text := strings.TrimRight(sgr.ReplaceAllString(line, ""), " "); text != whole.Snapshot().Lines[y] {
			t.Fatalf("%q\nhas the styled line %q for %q", output, line, whole.Snapshot().Lines[y])
		}
	}
}

func TestSplittingAndLookingChangeNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		output := strings.Join(rapid.SliceOfN(rapid.SampledFrom(fragments), 20, 200).Draw(t, "output"), "")
		checkSplit(t, []byte(output), func() int { return rapid.IntRange(1, 30).Draw(t, "cut") })
	})
}

func TestDroppingAFloodUnreadChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(from []string, most int) string {
			return strings.Join(rapid.SliceOfN(rapid.SampledFrom(from), 0, most).Draw(t, "text"), "")
		}
		line := draw([]string{"a", "a long word ", "日本", "\t", "\r", "\n", "\x1b[31m", "\x1b[1;42m", "\x1b[m"}, 8)
		var output strings.Builder
		start := draw(fragments, 20)
		output.WriteString(start)
		for i := range rapid.SampledFrom([]int{MaxHistory + 9, MaxHistory + 12, 9000}).Draw(t, "lines") {
			fmt.Fprintf(&output, "%s%d\r\n", line, i)
		}
		output.WriteString(draw(fragments, 5))
		postponing, reading := New(12, 5), New(12, 5)
		for chunk := range slices.Chunk([]byte(output.String()), rapid.IntRange(1, 5000).Draw(t, "chunk")) {
			postponing.Write(chunk)
			reading.parse(chunk)
		}
		if !reflect.DeepEqual(postponing.Snapshot(), reading.Snapshot()) || !slices.Equal(postponing.Above(MaxHistory), reading.Above(MaxHistory)) {
			t.Fatalf("got %q, want %q", postponing.Snapshot().Lines, reading.Snapshot().Lines)
		}
		// Of a style that was set before the flood, only what the flood sets again is sure to last.
		if got, want := postponing.Styled(), reading.Styled(); (!strings.Contains(line, "\x1b") || !strings.Contains(start, "m")) && !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func FuzzScreen(f *testing.F) {
	f.Add([]byte(strings.Join(fragments, "")), uint8(0))
	f.Fuzz(func(t *testing.T, output []byte, cut uint8) {
		checkSplit(t, output, func() int { return int(cut) + 1 })
	})
}

func BenchmarkFlood(b *testing.B) {
	for name, chunk := range map[string]string{
		"lines":    strings.Repeat("\x1b[32m2026-01-01\x1b[0m \x1b[1;34mINFO\x1b[0m the quick brown fox jumps over the lazy dog\r\n", 50),
		"repaints": "\x1b[H" + strings.Repeat("\x1b[38;5;12m│ the quick brown fox ── jumps over the lazy dog ✳\x1b[0m\x1b[K\r\n", 35),
	} {
		b.Run(name, func(b *testing.B) {
			s, p := New(120, 36), []byte(chunk)
			b.SetBytes(int64(len(p)))
			for b.Loop() {
				s.Write(p)
			}
		})
	}
}

// BenchmarkFrames takes a snapshot of every frame, so that no layer can skip any work.
func BenchmarkFrames(b *testing.B) {
	frames := [2][]byte{}
	for i, word := range []string{"quick 日本語", "lazy ⠋ é ●"} {
		frames[i] = []byte("\x1b[H" + strings.Repeat("\x1b[38;5;12m│ the "+word+" fox ──────────── jumps ✳\x1b[0m\x1b[K\r\n", 35))
	}
	s := New(120, 36)
	b.SetBytes(int64(len(frames[0])))
	for i := 0; b.Loop(); i++ {
		s.Write(frames[i%2])
		for _, line := range s.Snapshot().Lines {
			Width(line)
		}
	}
}
