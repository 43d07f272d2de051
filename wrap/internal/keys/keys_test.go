package keys

import (
	"slices"
	"strings"
	"testing"
	"time"
)

func kindsOf(chunks ...string) (kinds []Kind) {
	var d Decoder
	for _, chunk := range chunks {
		d.Read(time.Time{}, []byte(chunk), func(pressed Key) { kinds = append(kinds, pressed.Kind) })
	}
	return kinds
}

func TestKeys(t *testing.T) {
	for input, want := range map[string][]Kind{
		"a\x7f\r":                                 {Text, Backspace, Enter},
		"\xe6|\x97\xa5":                           {Text},
		"\x1b":                                    {Escape},
		"\x1b[27u\x1b[27;1:3u":                    {Escape},
		"\x1b[99;5u\x1b[27;5;99~\x1b[99;133u":     {Interrupt, Interrupt, Interrupt},
		"\x1b[122;5u":                             {Suspend},
		"\x1b[13;2u\x1b\r":                        {Shortcut, Shortcut},
		"\x1b[57441;2u\x1b[97;2u":                 {Text},
		"\x1b[A\x1bOB":                            {Arrow, Arrow},
		"\x1b[I\x1b[<64;1;1M\x1b[5~\x1b[M abc":    {FocusIn, ScrollUp, ScrollUp, View, Text},
		"\x1b[?62;4c\x1b[3;1R\x1b[?1u\x1b[?1;2$y": nil,
		"\x1b]11;rgb:|0/0/0\x1b|\\\x1bP>x\x1b\\":  nil,
		"\x1b[200~a\r\x1b[2|01~\r":                {Text, Text, Enter},
		"\x1b[200~" + strings.Repeat("a|", 999):   slices.Repeat([]Kind{Text}, maxPasteKeys),
	} {
		if got := kindsOf(strings.Split(input, "|")...); !slices.Equal(got, want) {
			t.Errorf("%.40q gives %v, want %v", input, got, want)
		}
	}
}

func TestWhatNeverEndsIsGivenUpAfterASilence(t *testing.T) {
	for _, begun := range []string{"\x1b[200~abc", "\x1b[1;", "\x1b]11;rgb", "\xe6"} {
		var d Decoder
		var got []Key
		start := time.Unix(1000, 0)
		d.Read(start, []byte(begun), func(Key) {})
		d.Read(start.Add(2*time.Second), []byte("a\r"), func(pressed Key) { got = append(got, pressed) })
		if want := []Key{{Text, 'a'}, {Kind: Enter}}; !slices.Equal(got, want) {
			t.Errorf("after %q came %v, want %v", begun, got, want)
		}
	}
}

func FuzzKeys(f *testing.F) {
	f.Add("\x1b[200~a\x1b[20", "1~\x1b]x\x1b\\\x1b[1;5:3u")
	f.Fuzz(func(t *testing.T, first, second string) {
		// Whatever came before, the decoder is back in step once a paste has ended.
		got := kindsOf(first, second, "\a\a\a\a"+pasteEnd, "\r")
		if len(got) == 0 || got[len(got)-1] != Enter {
			t.Fatalf("got %v", got)
		}
	})
}
