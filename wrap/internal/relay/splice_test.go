package relay

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1000")
	os.Exit(m.Run())
}

const inserted = "\x1b]1337;SetUserVar=aw_state=ZG9uZQ==\a"

// spliceAll passes the chunks on with something to insert always waiting. It returns where that went.
func spliceAll(t interface{ Fatalf(string, ...any) }, s scanner, chunks [][]byte) (cuts []int) {
	q, offset := queue{limit: len(inserted)}, 0
	for _, chunk := range chunks {
		q.offer([]byte(inserted))
		out := q.splice(s, chunk)
		if q.empty() {
			at := bytes.Index(out, []byte(inserted))
			if at < 0 {
				t.Fatalf("the insertion was lost in %q", out)
			}
			cuts = append(cuts, offset+at)
			out = slices.Concat(out[:at], out[at+len(inserted):])
		}
		if !bytes.Equal(out, chunk) {
			t.Fatalf("%q became %q", chunk, out)
		}
		offset += len(chunk)
	}
	return cuts
}

func split(stream []byte, sizes []byte) (chunks [][]byte) {
	for i := 0; len(stream) > 0 && len(sizes) > 0; i++ {
		n := min(len(stream), 1+int(sizes[i%len(sizes)]))
		chunks, stream = append(chunks, stream[:n]), stream[n:]
	}
	return append(chunks, stream)
}

var (
	characters  = rapid.StringMatching(`[ -~\r\n\t\x{80}-\x{10ffff}]`)
	outputUnits = rapid.OneOf(
		characters,
		rapid.StringMatching(`\x1b\[[<=>?]?[0-9;:]{0,200}[ $]?[@-~]`),
		rapid.StringMatching(`\x1b\[[0-9]\r[0-9]m`),
		rapid.StringMatching(`\x1b([78=>cM]|[()#][0B8])`),
		rapid.StringMatching(`\x1b\][0-9]{1,4};[ -~✳\n]{0,200}(\x07|\x1b\\)`),
		rapid.StringMatching(`\x1b[P_^Xk][A-Z\x07]{0,20}\x1b\\`),
		rapid.StringMatching(`\x1bPtmux;(\x1b\x1b\]9;[a-z]*(\x07|\x1b\x1b\\)){1,3}\x1b\\`),
	)
	inputUnits = rapid.OneOf(
		characters,
		rapid.StringMatching(`\x1b\[[<?]?[0-9;:]{1,2}(;[0-9]{1,3})?[A-Za-z~]`),
		rapid.StringMatching(`\x1b(O[A-DP-S]|\[\[[A-E]|[a-zé\r\x7f]|\[M[ -~]{3})`),
		rapid.StringMatching(`\x1b[\]P_][ -~]{0,40}(\x07|\x1b\\)`),
		rapid.StringMatching(`\x1b\[200~([a-z\r日]|\x1b|\x1b\[20|\x1b\[A|\x1b\[200~){0,20}\x1b\[201~`),
	)
)

// checkCuts demands an insertion at the first boundary between units that each chunk touches, and at no other place.
func checkCuts(t *rapid.T, s scanner, generator *rapid.Generator[string]) {
	units := rapid.SliceOf(generator).Draw(t, "units")
	boundaries := []int{0}
	for _, unit := range units {
		boundaries = append(boundaries, boundaries[len(boundaries)-1]+len(unit))
	}
	chunks := split([]byte(strings.Join(units, "")), rapid.SliceOf(rapid.ByteMax(40)).Draw(t, "sizes"))
	var want []int
	start := 0
	for _, chunk := range chunks {
		if i, _ := slices.BinarySearch(boundaries, start); boundaries[i] <= start+len(chunk) {
			want = append(want, boundaries[i])
		}
		start += len(chunk)
	}
	if got := spliceAll(t, s, chunks); !slices.Equal(got, want) {
		t.Fatalf("inserted at %v; want %v", got, want)
	}
}

func TestOutputIsCutOnlyBetweenUnits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkCuts(t, &outputScanner{}, outputUnits) })
}

func TestInputIsCutOnlyBetweenKeysAndPastes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkCuts(t, &inputScanner{}, inputUnits) })
}

// wholeUnit is a second opinion on what must not be cut, for streams that hold anything at all.
// It reads Latin-1, so that each byte is a character.
var (
	wholeUnit = regexp.MustCompile(`\x1b(\[[ -?]*[@-~]|\][^\x07\x18\x1a\x1b]*(\x07|\x1b\\)|[P_^X][^\x18\x1a\x1b]*\x1b\\|[ -/]*[0-~])` +
		`|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}`)
	wholePaste = regexp.MustCompile(`(?s)\x1b\[200~.*?\x1b\[201~`)
)

func checkNoCutInside(t *testing.T, pattern *regexp.Regexp, stream []byte, cuts []int) {
	var latin1 []byte
	offsets := make([]int, 0, len(stream)+1)
	for _, b := range stream {
		offsets = append(offsets, len(latin1))
		latin1 = append(latin1, string(rune(b))...)
	}
	offsets = append(offsets, len(latin1))
	for _, span := range pattern.FindAllIndex(latin1, -1) {
		for _, cut := range cuts {
			if span[0] < offsets[cut] && offsets[cut] < span[1] {
				t.Fatalf("%q is cut at %d, inside %q", stream, cut, latin1[span[0]:span[1]])
			}
		}
	}
}

func FuzzSafeInsertion(f *testing.F) {
	for _, seed := range []string{
		"plain é 日本 🙂", "\x1b[38;2;1;2;3mred\x1b[m", "\x1b]0;title\a\x1b]8;;x\x1b\\", "\x1b]7501;?\a\x1b[c",
		"\x1b[?1049;25h\x1b[>1u\x1b[<u\x1b[5 q", "\x1bPtmux;\x1b\x1b]9;hi\a\x1b\\", "\x1b[200~a\x1b[Ab\x1b[201~\x1b[M !!",
		"\x1b[" + strings.Repeat("0", maxHead) + "1m" + strings.Repeat(" ", 2*plainBlock),
	} {
		f.Add([]byte(seed), []byte{0})
		f.Add([]byte(seed), []byte{4, 1})
	}
	f.Fuzz(func(t *testing.T, stream, sizes []byte) {
		if len(stream) > 2048 || bytes.Contains(stream, []byte(inserted[:6])) {
			return
		}
		chunks := split(stream, sizes)
		var whole, spliced, stepped outputScanner
		whole.scan(stream)
		checkNoCutInside(t, wholeUnit, stream, spliceAll(t, &spliced, chunks))
		for _, b := range stream {
			stepped.step(b)
		}
		for _, s := range []outputScanner{whole, spliced} {
			if got, want := findings(s), findings(stepped); !reflect.DeepEqual(got, want) {
				t.Fatalf("%q gives %+v, but byte by byte %+v", stream, got, want)
			}
		}
		checkNoCutInside(t, wholePaste, stream, spliceAll(t, &inputScanner{}, chunks))
	})
}

func TestFastScanFindsWhatSteppingFinds(t *testing.T) {
	numeric := rapid.StringMatching(`\x1b\[[04;]{0,3}[mhlrH]`)
	rapid.Check(t, func(t *rapid.T) {
		stream := []byte(strings.Join(rapid.SliceOfN(rapid.OneOf(outputUnits, modeChanges, numeric), 5, 60).Draw(t, "units"), ""))
		var fast, stepped outputScanner
		for _, chunk := range split(stream, rapid.SliceOf(rapid.Byte()).Draw(t, "sizes")) {
			fast.scan(chunk)
			for _, b := range chunk {
				stepped.step(b)
			}
			if got, want := findings(fast), findings(stepped); !reflect.DeepEqual(got, want) {
				t.Fatalf("after %q: %+v; want %+v", chunk, got, want)
			}
		}
	})
}

func findings(s outputScanner) []any {
	return []any{s.state, s.partial, s.modes, s.queries, s.asked}
}

func TestAnswerOvertakesTheReplyAfterALoneEsc(t *testing.T) {
	var s inputScanner
	s.scan([]byte("\x1b"))
	q := queue{limit: 100}
	q.offer([]byte(statusAnswer))
	if out := q.splice(&s, nil); len(out) > 0 {
		t.Errorf("%q follows what may be half an arrow key", out)
	}
	if out := string(q.splice(&s, []byte("\x1b[?62c"))); out != statusAnswer+"\x1b[?62c" {
		t.Errorf("the agent gets %q", out)
	}
}

func TestQueueIsBounded(t *testing.T) {
	q := queue{limit: 6}
	for _, item := range []string{"aa", "bbb", "cc", "d"} {
		q.push([]byte(item))
	}
	if q.offer([]byte("e")) {
		t.Error("a full queue took more")
	}
	if got := string(q.take()); got != "bbbccd" {
		t.Errorf("the queue held %q; want the newest items, whole", got)
	}
}

func BenchmarkScanColouredLines(b *testing.B) {
	pieces := []string{"\x1b[32mok\x1b[0m", " some", " words", "\x1b[1;38;5;208mwarning\x1b[m", " é", "\r\n", "\x1b[12;1H"}
	random := rand.New(rand.NewPCG(1, 1))
	var flood []byte
	for len(flood) < 1<<20 {
		flood = append(flood, pieces[random.IntN(len(pieces))]...)
	}
	b.SetBytes(int64(len(flood)))
	var s outputScanner
	for b.Loop() {
		s.scan(flood)
	}
}
