package track

import (
	"slices"
	"strings"
	"testing"
)

func kindsOf(chunks ...string) (kinds []keyKind) {
	var k keyboard
	for _, chunk := range chunks {
		k.read([]byte(chunk), func(pressed key) { kinds = append(kinds, pressed.kind) })
	}
	return kinds
}

func TestKeys(t *testing.T) {
	for input, want := range map[string][]keyKind{
		"a\x7f\r":                                 {keyText, keyBackspace, keyEnter},
		"\xe6|\x97\xa5":                           {keyText},
		"\x1b":                                    {keyEscape},
		"\x1b[27u\x1b[27;1:3u":                    {keyEscape},
		"\x1b[99;5u\x1b[27;5;99~\x1b[99;133u":     {keyInterrupt, keyInterrupt, keyInterrupt},
		"\x1b[122;5u":                             {keySuspend},
		"\x1b[13;2u\x1b\r":                        {keyShortcut, keyShortcut},
		"\x1b[57441;2u\x1b[97;2u":                 {keyText},
		"\x1b[A\x1bOB":                            {keyArrow, keyArrow},
		"\x1b[I\x1b[<64;1;1M\x1b[5~\x1b[M abc":    {keyView, keyScrollUp, keyScrollUp, keyView, keyText},
		"\x1b[?62;4c\x1b[3;1R\x1b[?1u\x1b[?1;2$y": nil,
		"\x1b]11;rgb:|0/0/0\x1b|\\\x1bP>x\x1b\\":  nil,
		"\x1b[200~a\r\x1b[2|01~\r":                {keyText, keyText, keyEnter},
		"\x1b[200~" + strings.Repeat("a|", 999):   slices.Repeat([]keyKind{keyText}, maxPasteKeys),
	} {
		if got := kindsOf(strings.Split(input, "|")...); !slices.Equal(got, want) {
			t.Errorf("%.40q gives %v, want %v", input, got, want)
		}
	}
}

func FuzzKeys(f *testing.F) {
	f.Add("\x1b[200~a\x1b[20", "1~\x1b]x\x1b\\\x1b[1;5:3u")
	f.Fuzz(func(t *testing.T, first, second string) {
		// Whatever came before, the keyboard is back in step once a paste has ended.
		got := kindsOf(first, second, "\a\a\a\a"+pasteEnd, "\r")
		if len(got) == 0 || got[len(got)-1] != keyEnter {
			t.Fatalf("got %v", got)
		}
	})
}
