package screen

const (
	maxParams = 16
	maxParam  = 9999
)

// params are a control sequence's numbers. An empty or missing one is 0.
type params struct {
	values [maxParams]int
	count  int
}

// at returns a parameter as a count or position, where 0 means 1.
func (p *params) at(i int) int { return max(p.values[i], 1) }

// read reports false for a sequence with anything but digits and separators, since none of those draws.
func (p *params) read(text []byte) bool {
	for _, b := range text {
		switch {
		case b >= '0' && b <= '9':
			p.values[p.count] = min(p.values[p.count]*10+int(b-'0'), maxParam)
		case b == ';' && p.count+1 < maxParams:
			p.count++
		default:
			return false
		}
	}
	p.count++
	return true
}

func (s *Screen) csi(text []byte, final byte) {
	if final == 'm' && isSGR(text) {
		s.grid.pen.apply(text)
		return
	}
	private := len(text) > 0 && text[0] == '?'
	if private {
		text = text[1:]
	}
	var p params
	switch {
	case !p.read(text):
	case !private:
		s.grid.apply(&p, final)
	case final == 'h' || final == 'l':
		for _, mode := range p.values[:p.count] {
			s.setMode(mode, final == 'h')
		}
	}
}

func (g *grid) apply(p *params, final byte) {
	n := p.at(0)
	switch final {
	case 'A':
		g.moveTo(g.x, g.above(n))
	case 'B', 'e':
		g.moveTo(g.x, g.below(n))
	case 'C', 'a':
		g.moveTo(g.x+n, g.y)
	case 'D':
		g.moveTo(g.x-n, g.y)
	case 'E':
		g.moveTo(0, g.below(n))
	case 'F':
		g.moveTo(0, g.above(n))
	case 'G', '`':
		g.moveTo(n-1, g.y)
	case 'd':
		g.moveTo(g.x, n-1)
	case 'H', 'f':
		g.moveTo(p.at(1)-1, n-1)
	case 'I':
		g.tab(n)
	case 'Z':
		g.tab(-n)
	case 'J':
		g.eraseScreen(p.values[0])
	case 'K':
		g.eraseLine(p.values[0])
	case 'X':
		g.erase(g.y, g.x, min(g.x+n, g.cols))
	case 'b':
		g.repeat(n)
	case 'S':
		g.scrollUp(n)
	case 'r':
		g.setRegion(n, p.values[1])
	case 's':
		g.saveCursor()
	case 'u':
		g.restoreCursor()
	case '@', 'P', 'L', 'M', 'T':
		g.shift(n, final)
	}
}

func (s *Screen) setMode(mode int, on bool) {
	switch mode {
	case 7:
		s.grid.noWrap = !on
	case 25:
		s.cursorHidden = !on
	case 47, 1047, 1049:
		s.grid.useAlternate(on, mode == 1049)
	case 2004:
		s.bracketedPaste = on
	case 2026:
		s.midFrame = on
	}
}

func (s *Screen) escape(final byte) {
	g := s.grid
	switch final {
	case '7':
		g.saveCursor()
	case '8':
		g.restoreCursor()
	case 'D':
		g.lineFeed()
	case 'E':
		g.moveTo(0, g.y)
		g.lineFeed()
	case 'M':
		if g.y == g.top {
			g.shift(1, 'T')
		} else {
			g.moveTo(g.x, g.y-1)
		}
	case 'c':
		g.reset()
		s.modes = modes{}
		s.report(Report{Kind: StatusReport, Body: "state=clear"})
	}
}
