package relay

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

const (
	nameReply    = "\x1bP>|iTerm2 3.7.1\x1b\\"
	statusReply  = "\x1b]7501;?:states=idle,working\a"
	noticesReply = "\x1b]99;i=aw:p=?;p=title,body\x1b\\"
	readyReply   = "\x1b[0n"
)

var (
	askedAt    = time.Unix(1000, 0)
	allQueries = queries{1, 1, 1, 1}
	allReplies = []string{nameReply, statusReply, noticesReply, readyReply}
)

func siftAll(s *sieve, chunks [][]byte, now time.Time) (passed string, hidden []string) {
	for _, chunk := range chunks {
		keys, replies := s.sift(bytes.Clone(chunk), now)
		passed += string(keys)
		for _, reply := range replies {
			hidden = append(hidden, string(reply))
		}
	}
	return passed, hidden
}

// The terminal answers some of aw's queries and then the agent's, while the user types. The reads are cut anywhere.
func TestTheAgentGetsAllButTheRepliesToAW(t *testing.T) {
	keys := rapid.SliceOfN(rapid.OneOf(inputUnits, rapid.Just("\x1b")).Filter(func(unit string) bool {
		return !slices.ContainsFunc(replyStarts[:], func(start string) bool { return strings.Contains("\x1b"+unit, start) }) &&
			!strings.ContainsAny(unit[:1], "[]P")
	}), 0, 4)
	rapid.Check(t, func(t *rapid.T) {
		var s sieve
		var stream, wantPassed string
		var wantHidden []string
		s.expect(allQueries, askedAt)
		answered := slices.DeleteFunc(slices.Clone(allReplies), func(reply string) bool { return reply != readyReply && rapid.Bool().Draw(t, "silent") })
		for _, reply := range answered {
			typed := strings.Join(keys.Draw(t, "keys"), "")
			stream, wantPassed, wantHidden = stream+typed+reply, wantPassed+typed, append(wantHidden, reply)
		}
		for _, reply := range rapid.SliceOfN(rapid.SampledFrom(answered), 0, 4).Draw(t, "the agent's") {
			var asked queries
			asked[slices.Index(allReplies, reply)]++
			s.agentAsked(asked)
			typed := strings.Join(keys.Draw(t, "keys"), "")
			stream, wantPassed = stream+typed+reply, wantPassed+typed+reply
		}
		passed, hidden := siftAll(&s, split([]byte(stream), rapid.SliceOf(rapid.ByteMax(12)).Draw(t, "sizes")), askedAt)
		if passed != wantPassed || !slices.Equal(hidden, wantHidden) {
			t.Fatalf("passed %q and hid %q; want %q and %q", passed, hidden, wantPassed, wantHidden)
		}
		if _, waiting := s.awaits(); waiting {
			t.Fatal("it still waits for replies")
		}
	})
}

func FuzzSieve(f *testing.F) {
	f.Add([]byte("a\x1b"+strings.Join(allReplies, "\x1b[A")+nameReply), []byte{0, 3}, false)
	f.Add([]byte("\x1bP>|"+strings.Repeat("x", 2*maxReply)+readyReply), []byte{200}, true)
	f.Add([]byte("\x1bP>|cut\r\x1b]7501;?\x1b"), []byte{1}, false)
	f.Fuzz(func(t *testing.T, stream, sizes []byte, late bool) {
		var s sieve
		s.expect(allQueries, askedAt)
		now := askedAt
		if late {
			now = now.Add(time.Hour)
		}
		passed, hidden := siftAll(&s, split(stream, sizes), now)
		held := s.release()
		if len(held) > maxReply || len(hidden) > int(queryKinds) {
			t.Fatalf("it held %q and hid %q", held, hidden)
		}
		if !isInterleaving(string(stream), passed+string(held), hidden) {
			t.Fatalf("%q became %q, less %q", stream, passed, hidden)
		}
	})
}

// isInterleaving says that the stream is the passed bytes with the whole replies put among them.
func isInterleaving(stream, passed string, replies []string) bool {
	if len(replies) == 0 {
		return stream == passed
	}
	for at := 0; at <= min(len(passed), len(stream)) && stream[:at] == passed[:at]; at++ {
		if rest, found := strings.CutPrefix(stream[at:], replies[0]); found && isInterleaving(rest, passed[at:], replies[1:]) {
			return true
		}
	}
	return false
}

func TestOverdueRepliesAreHiddenButHoldUpNoKey(t *testing.T) {
	for name, c := range map[string]struct {
		agentAsks      queries
		reads          []string
		passed, hidden string
	}{
		"a key":                        {reads: []string{"\x1b"}, passed: "\x1b"},
		"a late reply":                 {reads: []string{"\x1bP>", "|iTerm2 3.7.1\x1b", "\\x"}, passed: "x", hidden: nameReply},
		"aw's query was lost":          {queries{askName: 1}, []string{nameReply}, nameReply, ""},
		"both queries are answered":    {queries{askName: 1}, []string{nameReply, nameReply}, nameReply, nameReply},
		"a reply to another id passes": {reads: []string{"\x1b]99;i=tui:p=?;\a"}, passed: "\x1b]99;i=tui:p=?;\a"},
	} {
		var s sieve
		s.expect(allQueries, askedAt)
		s.agentAsked(c.agentAsks)
		var chunks [][]byte
		for _, read := range c.reads {
			chunks = append(chunks, []byte(read))
		}
		if passed, hidden := siftAll(&s, chunks, askedAt.Add(replyTime)); passed != c.passed || strings.Join(hidden, "") != c.hidden {
			t.Errorf("%s: passed %q and hid %q", name, passed, hidden)
		}
	}
}

func TestAnEscThatStartsNoReplyArrivesByItself(t *testing.T) {
	rig := newInputRig(t)
	rig.sieve.expect(allQueries, time.Now())
	rig.press("\x1b")
	rig.agentReads("\x1b")
}
