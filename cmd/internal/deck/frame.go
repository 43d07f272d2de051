package deck

import (
	"strings"
	"time"

	"aw/cmd/internal/styled"
)

// The least room in which each part is worth its lines or columns.
const (
	minFooterHeight  = 4
	minHeaderHeight  = 12
	minPreviewHeight = 4
	minListHeight    = 3
	minBesideWidth   = 170
	besideListWidth  = 56
)

// frame is the page at one moment: exactly height lines, none wider than width.
type frame struct {
	lines  []styled.Line
	cursor *position
	sight  sight
	// keys has the key of the row on each line that has one, in the columns up to listWidth.
	keys      map[int]string
	listWidth int
}

func fill(lines []styled.Line, count int) []styled.Line {
	count = max(count, 0)
	return append(lines, make([]styled.Line, max(count-len(lines), 0))...)[:count]
}

func (p *page) frame(now time.Time) frame {
	f := frame{keys: map[int]string{}, listWidth: p.width}
	hasHeader := p.height >= minHeaderHeight
	if hasHeader {
		f.lines = append(f.lines, nil)
	}
	footer, cursor := p.footer()
	room := p.height - len(f.lines) - len(footer)
	switch _, found := p.chosen(); {
	case p.helping:
		f.lines = append(f.lines, fill(p.help(room), room)...)
	case !found:
		f.lines = append(f.lines, fill(p.emptyList(room), room)...)
	case p.width >= minBesideWidth:
		p.drawBeside(&f, room, now)
	default:
		p.drawStacked(&f, room, now)
	}
	if hasHeader {
		f.lines[0] = p.header(f.keys, now)
	}
	if cursor != nil {
		f.cursor = &position{cursor.column, len(f.lines) + cursor.line}
	}
	f.lines = append(f.lines, footer...)
	for i, line := range f.lines {
		f.lines[i] = line.Clip(p.width)
	}
	return f
}

// drawStacked gives the list up to half of the room. A dialog takes all of that but one line, if it needs it.
func (p *page) drawStacked(f *frame, room int, now time.Time) {
	share := max(room/2, minListHeight)
	if room-share < minPreviewHeight {
		share = room
	}
	if needed := p.dialogHeight(p.width); needed > 0 && needed < room {
		share = min(share, room-needed)
	}
	list := p.listLines(p.width, share, now)
	height := min(len(list), share)
	if room-height < minPreviewHeight && p.preview.view.Dialog == nil {
		height = room
	}
	p.addList(f, list, height)
	var lines []styled.Line
	lines, f.sight = p.previewLines(p.width, room-height, now)
	f.lines = append(f.lines, fill(lines, room-height)...)
}

func (p *page) drawBeside(f *frame, room int, now time.Time) {
	top := len(f.lines)
	f.listWidth = besideListWidth
	p.addList(f, p.listLines(f.listWidth, room, now), room)
	var lines []styled.Line
	divider := p.rule(" │ ")
	lines, f.sight = p.previewLines(p.width-f.listWidth-divider.Width(), room, now)
	for i, line := range fill(lines, room) {
		f.lines[top+i] = styled.Join(f.lines[top+i].Fit(f.listWidth), divider, line)
	}
}

// addList scrolls to keep the chosen row in view, with the lines above it, which may be its heading.
func (p *page) addList(f *frame, list []listLine, height int) {
	first, last := -1, 0
	for i, line := range list {
		if line.key == p.choice {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	p.scroll = max(min(max(min(p.scroll, first-2, len(list)-height), last-height+1), first), 0)
	for i := p.scroll; i < p.scroll+height; i++ {
		var line listLine
		if i < len(list) {
			line = list[i]
		}
		if line.key != "" {
			f.keys[len(f.lines)] = line.key
		}
		f.lines = append(f.lines, line.Line)
	}
}

func (p *page) emptyList(room int) []styled.Line {
	words := []styled.Line{bold("No agents are running."), p.dim("Start one with: aw wrap claude")}
	if p.list.Partial {
		words = []styled.Line{p.dim("Looking for agents…")}
	} else if filter := strings.TrimSpace(p.filter.text()); len(p.list.Rows) > 0 {
		words = []styled.Line{bold("Nothing matches " + filter), p.dim("Esc shows all again.")}
	}
	lines := make([]styled.Line, max(room-len(words), 0)/3)
	for _, line := range words {
		lines = append(lines, styled.Join(styled.Spaces((p.width-line.Width())/2), line.Cut(p.width)))
	}
	return lines
}
