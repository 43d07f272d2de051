package relay

import (
	"regexp"
	"testing"

	"pgregory.net/rapid"
)

// echo follows each sequence that it hears with a copy in brackets.
type echo struct {
	Follower
	out *output
}

func (e echo) Heard(sequence []byte) { e.out.inserts.push([]byte("«" + string(sequence) + "»")) }

func TestWhatFollowsATitleIsInTheWriteThatEndsIt(t *testing.T) {
	title := regexp.MustCompile(`^\x1b(\][012];[^\a\x1b]*)(\a|\x1b\\)$`)
	unit := rapid.OneOf(rapid.StringMatching(`[a-z\r\n日]{1,40}|\x1b\[[0-9;]{0,9}[mHK]|\x1b\]8;;[a-z]*\a`), rapid.StringMatching(`\x1b\][012];[a-z✳ ]{0,200}(\x07|\x1b\\)`))
	rapid.Check(t, func(t *rapid.T) {
		o := &output{inserts: queue{limit: maxInserted}, scanner: outputScanner{overhears: true}}
		o.follower = echo{out: o}
		var stream string
		followedBy := map[int]string{}
		for _, u := range rapid.SliceOf(unit).Draw(t, "units") {
			if stream += u; title.MatchString(u) {
				followedBy[len(stream)] = "«" + title.FindStringSubmatch(u)[1] + "»"
			}
		}
		at := 0
		for _, chunk := range split([]byte(stream), rapid.SliceOf(rapid.Byte()).Draw(t, "sizes")) {
			var want []byte
			for _, b := range chunk {
				at++
				want = append(append(want, b), followedBy[at]...)
			}
			if got := o.follow(o.inserts.splice(&o.scanner, chunk)); string(got) != string(want) {
				t.Fatalf("wrote %q; want %q", got, want)
			}
		}
	})
}

func TestAnInnerWrappersStatusQueryIsLeftToTheTerminal(t *testing.T) {
	var s outputScanner
	s.scan([]byte("\x1b]" + askingMark + "\a" + statusAnswer + readyQuery))
	if s.queries != 0 {
		t.Error("aw would answer the inner wrapper")
	}
	if s.scan([]byte(statusAnswer + "\x1b[>0q")); s.queries != 1 || s.asked != (queries{askName: 1, askStatus: 2, askReady: 1}) {
		t.Errorf("aw would answer %d queries, of %v", s.queries, s.asked)
	}
}
