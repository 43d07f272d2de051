package relay

const pasteEnd = "\x1b[201~"

// inputScanner follows what the terminal sends: keys, mouse reports, replies and bracketed pastes.
type inputScanner struct {
	state   scanState
	partial partialRune
	params  []byte
	// mouseBytes is how many raw bytes of an X10 mouse report are still to come.
	mouseBytes int
	pasting    bool
	// pasteEndSeen is how many bytes of pasteEnd have just come.
	pasteEndSeen int
}

func (s *inputScanner) safe() bool {
	return !s.pasting && !s.midKey()
}

// midKey reports a key or reply that has begun. It may also be complete: Esc and Alt-] look the same.
func (s *inputScanner) midKey() bool {
	return s.state != inText || s.partial > 0 || s.mouseBytes > 0
}

// reset is called after a silence, which shows that the rest of a key or a paste is not coming.
func (s *inputScanner) reset() {
	*s = inputScanner{params: s.params}
}

func (s *inputScanner) scanToSafePoint(p []byte) (int, bool) {
	for n, b := range p {
		// A lone Esc that was typed earlier must not make aw's answer come after the terminal's next reply.
		if s.safe() || n == 0 && b == esc && s.state == inEscape {
			return n, true
		}
		s.step(b)
	}
	return len(p), s.safe()
}

func (s *inputScanner) scan(p []byte) {
	for _, b := range p {
		s.step(b)
	}
}

func (s *inputScanner) step(b byte) {
	switch {
	case s.pasting:
		s.stepPaste(b)
	case s.mouseBytes > 0:
		s.mouseBytes--
	case b == esc && s.state == inString:
		s.state = inStringEscape
	case b == esc:
		s.state, s.partial = inEscape, 0
	case s.state == inEscape || s.state == inStringEscape:
		s.stepEscape(b)
	case s.state == inString && b >= ' ':
	case s.state == inCSI && b >= ' ' && b < del:
		s.stepCSI(b)
	default:
		s.state = inText
		s.partial.step(b)
	}
}

func (s *inputScanner) stepEscape(b byte) {
	switch b {
	case '[', 'O':
		s.state, s.params = inCSI, append(s.params[:0], b)
	case ']', 'P', '_', '^', 'X':
		s.state = inString
	default:
		s.state = inText
		s.partial.step(b)
	}
}

func (s *inputScanner) stepCSI(b byte) {
	if len(s.params) < maxHead {
		s.params = append(s.params, b)
	}
	if !isFinal(b) || string(s.params) == "[[" { // the Linux console's F1 is ESC [ [ A
		return
	}
	s.state = inText
	switch string(s.params) {
	case "[200~":
		s.pasting = true
	case "[M":
		s.mouseBytes = 3
	}
}

func (s *inputScanner) stepPaste(b byte) {
	switch b {
	case pasteEnd[s.pasteEndSeen]:
		s.pasteEndSeen++
	case esc:
		s.pasteEndSeen = 1
	default:
		s.pasteEndSeen = 0
	}
	if s.pasteEndSeen == len(pasteEnd) {
		s.pasting, s.pasteEndSeen = false, 0
	}
}
