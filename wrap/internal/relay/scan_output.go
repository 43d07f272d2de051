package relay

import "bytes"

const (
	bel = 0x07
	can = 0x18
	sub = 0x1a
	esc = 0x1b
	del = 0x7f

	// abortSequence ends whatever was left open: CAN for most terminals, ST for tmux's strings.
	abortSequence = "\x18\x1b\\"
	statusQuery   = "7501;?"
	statusAnswer  = "\x1b]" + statusQuery + "\x1b\\"
	tmuxPrefix    = "tmux;"

	// maxHead is how much of a sequence is kept. Those that set modes are shorter.
	maxHead = 128
	// maxOSC is how much of an OSC is kept, which may be a title.
	maxOSC = 1024
)

type scanState uint8

const (
	inText scanState = iota
	inEscape
	inIntermediate // ESC ( and the like
	inCSI
	inString // OSC, DCS, APC, PM, SOS, and the ESC k title of screen and tmux
	inStringEscape
)

// partialRune is how many bytes of a UTF-8 character are still to come.
type partialRune uint8

func (r *partialRune) step(b byte) {
	switch {
	case b < 0x80 || b >= 0xf8:
		*r = 0
	case b >= 0xf0:
		*r = 3
	case b >= 0xe0:
		*r = 2
	case b >= 0xc0:
		*r = 1
	case *r > 0:
		*r--
	}
}

// outputScanner follows what the agent writes: where sequences and characters end, which modes are on,
// and what it has asked the terminal. What it finds does not depend on how the stream is split.
type outputScanner struct {
	state      scanState
	partial    partialRune
	introducer byte
	head       []byte
	modes      modes
	asked      queries
	// queries counts the queries about status reports that aw may answer. It leaves those of a wrapper further in.
	queries   int
	innerAsks bool

	// overhears says that heard is wanted. justHeard says that its last sequence has yet to be given its place.
	overhears, justHeard bool
	heard                []heard
}

func (s *outputScanner) safe() bool {
	return s.state == inText && s.partial == 0
}

func (s *outputScanner) scanToSafePoint(p []byte) (int, bool) {
	n := 0
	for ; n < len(p) && !s.safe(); n++ {
		s.step(p[n])
	}
	return n, s.safe()
}

// scan does what step would do for each byte, faster.
func (s *outputScanner) scan(p []byte) {
	s.place(len(p))
	for len(p) > 0 {
		rejected := 0
		if s.state == inText {
			var plain int
			plain, rejected, s.modes.styled = plainPrefix(p, s.modes.styled)
			s.endInText(p[:plain])
			p = p[plain:]
		}
		// Stepping over all that plainPrefix rejected keeps it from reading those bytes again.
		n := min(len(p), max(rejected, plainBlock))
		for i, b := range p[:n] {
			s.step(b)
			s.place(len(p) - i - 1)
		}
		p = p[n:]
	}
}

func (s *outputScanner) hear(parts ...[]byte) {
	if s.overhears {
		s.heard, s.justHeard = append(s.heard, heard{sequence: bytes.Join(parts, nil)}), true
	}
}

func (s *outputScanner) place(after int) {
	if s.justHeard {
		s.heard[len(s.heard)-1].after, s.justHeard = after, false
	}
}

// endInText notes whether text ends inside a character. Only its last three bytes can matter.
func (s *outputScanner) endInText(text []byte) {
	if len(text) > 3 {
		s.partial, text = 0, text[len(text)-3:]
	}
	for _, b := range text {
		s.partial.step(b)
	}
}

func isFinal(b byte) bool { return b >= '@' && b <= '~' }

func (s *outputScanner) step(b byte) {
	switch {
	case s.state == inString:
		s.stepString(b)
	case s.state == inStringEscape:
		s.stepStringEscape(b)
	case b == esc:
		s.state, s.partial = inEscape, 0
	case s.state == inText:
		s.partial.step(b)
	case b == can || b == sub:
		s.state = inText
	case b < ' ' || b == del:
		// Terminals followOrders a control inside a sequence, and go on with the sequence.
	case b > del:
		s.state = inText
		s.partial.step(b)
	case s.state == inCSI:
		s.stepCSI(b)
	case b < '0':
		s.state = inIntermediate
	case s.state == inIntermediate:
		s.state = inText
	default:
		s.stepEscape(b)
	}
}

func (s *outputScanner) stepEscape(b byte) {
	s.introducer, s.head = b, s.head[:0]
	switch b {
	case '[':
		s.state = inCSI
	case ']', 'P', '_', '^', 'X', 'k':
		s.state = inString
	default:
		s.state = inText
		s.modes.escape(b)
	}
}

func (s *outputScanner) stepCSI(b byte) {
	switch {
	case isFinal(b):
		s.state = inText
		s.endCSI(b)
	case len(s.head) == maxHead && b != '0':
		s.head[maxHead-1] = b // A long SGR is a reset only if it is all zeros, so another byte must be kept.
	default:
		s.keep(b)
	}
}

func (s *outputScanner) endCSI(final byte) {
	reportedFocus := s.modes.reportsFocus()
	s.modes.csi(s.head, final)
	switch params := s.head; {
	case s.modes.reportsFocus() && !reportedFocus:
		s.hear([]byte("[?1004h"))
	case reportedFocus && !s.modes.reportsFocus():
		s.hear([]byte("[?1004l"))
	case final == 't' && (number(params, 0) == 22 || number(params, 0) == 23):
		s.hear([]byte{'['}, params, []byte{final})
	case final == 'q' && (string(params) == ">" || string(params) == ">0"):
		s.asked[askName]++
	case final == 'n' && string(params) == "5":
		s.asked[askReady]++
		s.innerAsks = false
	}
}

func (s *outputScanner) stepString(b byte) {
	switch {
	case b == esc:
		s.state = inStringEscape
	case b == bel && s.introducer == ']':
		s.endString()
	case (b == can || b == sub) && !s.inPassthrough():
		s.state = inText
	default:
		s.keep(b)
	}
}

func (s *outputScanner) stepStringEscape(b byte) {
	switch {
	case b == '\\':
		s.endString()
	case s.inPassthrough():
		s.state = inString
	default:
		s.state = inEscape
		s.step(b)
	}
}

// inPassthrough reports tmux's envelope, which holds whole sequences with each ESC doubled.
func (s *outputScanner) inPassthrough() bool {
	return s.introducer == 'P' && bytes.HasPrefix(s.head, []byte(tmuxPrefix))
}

func (s *outputScanner) endString() {
	s.state = inText
	if s.introducer != ']' {
		return
	}
	switch {
	case string(s.head) == statusQuery:
		if s.asked[askStatus]++; !s.innerAsks {
			s.queries++
		}
	case string(s.head) == askingMark:
		s.innerAsks = true
	case bytes.HasPrefix(s.head, []byte(noticesQuery)):
		s.asked[askNotices]++
	case concernsTab(s.head):
		s.hear([]byte{']'}, s.head)
	}
	s.modes.osc(s.head)
}

func (s *outputScanner) keep(b byte) {
	if len(s.head) < maxHead || s.introducer == ']' && len(s.head) < maxOSC {
		s.head = append(s.head, b)
	}
}
