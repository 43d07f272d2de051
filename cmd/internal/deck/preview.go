package deck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"aw/cmd/internal/listing"
	"aw/cmd/internal/roster"
	"aw/cmd/internal/styled"
	"aw/emit"
	"aw/wrap"
)

// screenWithin is how long a host has to give a pane's screen.
const screenWithin = 3 * time.Second

// preview is the screen of the chosen row.
type preview struct {
	// row is the key of the row, and of names what is being followed. See subjectOf.
	row    string
	of     string
	loaded bool
	view   wrap.View
	lines  []styled.Line
	// trouble says why there is no screen, or no live one.
	trouble string
}

// subjectOf changes when the row's screen has to be asked for anew. A wrapper tells of each change by itself, unless it is an old one.
func subjectOf(r roster.Row, isLive bool) string {
	if isLive {
		return r.Key + " live"
	}
	return fmt.Sprint(r.Key, r.Info)
}

// watchScreen calls show with a row's screen, and for a wrapped agent again at each change, until ctx ends.
func watchScreen(ctx context.Context, r roster.Row, show func(preview)) {
	if r.Wrapper == nil {
		ctx, cancel := context.WithTimeout(ctx, screenWithin)
		defer cancel()
		lines, err := r.Spot.Pane.Control.Screen(ctx)
		p := preview{lines: styled.Parse(lines, true)}
		if err != nil {
			p.trouble = "Its screen cannot be read: " + err.Error()
		}
		show(p)
		return
	}
	err := r.Wrapper.WatchView(ctx, func(view wrap.View) { show(preview{view: view, lines: styled.Parse(view.Lines, false)}) })
	if ctx.Err() != nil || err == nil || errors.Is(err, wrap.ErrExited) {
		show(preview{})
		return
	}
	text, _ := r.Wrapper.Read(0) // The first error says enough.
	show(preview{lines: styled.Parse(strings.Split(text, "\n"), false), trouble: "It cannot be answered here: " + err.Error()})
}

// fitted wraps the screen's lines, and returns those above the dialog and those of the dialog.
func (p *page) fitted(width int) (above, dialog []styled.Line) {
	lines, top := p.theme.Adopt(p.preview.lines), len(p.preview.lines)
	if d := p.preview.view.Dialog; d != nil {
		top = min(max(d.Top, 0), top)
	}
	fit := func(lines []styled.Line) (out []styled.Line) {
		for i, line := range lines {
			// Full-screen agents leave many empty lines between their output and their prompt.
			if !line.IsEmpty() || i > 0 && !lines[i-1].IsEmpty() {
				out = append(out, line.Wrap(width)...)
			}
		}
		return out
	}
	trim := func(lines []styled.Line) []styled.Line {
		for len(lines) > 0 && lines[len(lines)-1].IsEmpty() {
			lines = lines[:len(lines)-1]
		}
		return lines
	}
	if above, dialog = fit(lines[:top]), trim(fit(lines[top:])); len(dialog) == 0 {
		above = trim(above)
	}
	return above, dialog
}

// dialogHeight is how many lines a preview needs to show its dialog whole, or 0 if it has none.
func (p *page) dialogHeight(width int) int {
	if p.preview.view.Dialog == nil {
		return 0
	}
	r, _ := p.chosen()
	_, dialog := p.fitted(width)
	return 1 + len(dialog) + len(p.advice(r, width, true))
}

// previewLines shows the end of the chosen row's screen, where its prompt or question is, and says what a key would act on.
func (p *page) previewLines(width, height int, now time.Time) ([]styled.Line, sight) {
	r, _ := p.chosen()
	s := sight{row: r.Key}
	above, dialog := p.fitted(width)
	advice := p.advice(r, width, true)
	if d := p.preview.view.Dialog; d != nil {
		tooWide := slices.ContainsFunc(dialog, func(line styled.Line) bool { return line.Width() > width })
		if s.whole = len(dialog) > 0 && !tooWide && 1+len(dialog)+len(advice) <= height; !s.whole {
			advice = p.advice(r, width, false)
		}
		if height >= minPreviewHeight || s.whole {
			s.episode = d.Episode
		}
		for i, line := range above {
			above[i] = line.Restyle(p.recede)
		}
	}
	if height < 2 {
		return nil, s
	}
	advice = advice[:min(len(advice), height-1)]
	screen, room := slices.Concat(above, dialog), height-1-len(advice)
	if len(advice) > 0 && len(dialog) < room && (s.whole || len(dialog) == 0) {
		advice, room = append([]styled.Line{nil}, advice...), room-1
	}
	return slices.Concat([]styled.Line{p.previewTitle(r, width, now)}, screen[max(len(screen)-room, 0):], advice), s
}

// recede keeps what is above a dialog from being taken for a part of it.
func (p *page) recede(s styled.Style) styled.Style {
	dimmed := p.quiet()
	dimmed.Italic, dimmed.Strike = s.Italic, s.Strike
	return dimmed
}

func (p *page) previewTitle(r roster.Row, width int, now time.Time) styled.Line {
	title := styled.Join(p.rule("── "), p.glyph(r.Read(now).Look), bold(" "+r.Label()+" "))
	for _, part := range []string{listing.Checkout(r), r.Title, listing.Folder(r), r.Where()} {
		if more := styled.Join(p.rule("· "), p.dim(part+" ")); part != "" && title.Width()+more.Width() < width {
			title = styled.Join(title, more)
		}
	}
	return styled.Join(title.Cut(width), p.rule(strings.Repeat("─", max(width-title.Width(), 0))))
}

// advice goes under the screen. It has the keys that answer, or says why there are none.
func (p *page) advice(r roster.Row, width int, whole bool) (lines []styled.Line) {
	if why := p.obstacle(r, whole); why != "" {
		lines = p.tinted(" "+why, emit.Waiting).Wrap(width)
	}
	d := p.preview.view.Dialog
	if d == nil || r.Wrapper == nil {
		return lines
	}
	armed := p.armed && p.entry == nil
	var offers []styled.Line
	offer := func(key, meaning string, state emit.State) {
		offers = append(offers, styled.Join(p.keycap(key, state, armed), plain(" "+meaning)))
	}
	numbers := slices.DeleteFunc(slices.Clone(d.Answers), func(word string) bool { return len(word) != 1 })
	if whole && slices.Contains(d.Answers, "yes") {
		offer("y", "yes", emit.Done)
	}
	if slices.Contains(d.Answers, "no") {
		offer("n", "no", emit.Error)
	}
	if whole && len(numbers) > 0 {
		offer(span(numbers), "pick", emit.Working)
	}
	if slices.Contains(d.Answers, "no") {
		offer("r", "no, and say why", "")
	}
	if len(offers) > 0 {
		lines = append(lines, fitParts(offers, width))
	}
	return lines
}

// span writes 1, 2 and 3 as 1-3.
func span(digits []string) string {
	if last := len(digits) - 1; last > 0 && int(digits[last][0]-digits[0][0]) == last {
		return digits[0] + "-" + digits[last]
	}
	return strings.Join(digits, " ")
}

// obstacle says why a row that waits cannot be approved here.
func (p *page) obstacle(r roster.Row, whole bool) string {
	d := p.preview.view.Dialog
	switch {
	case d != nil && d.Obstacle != "":
		return sentence(d.Obstacle) + " Enter goes there."
	case d != nil && !whole:
		return "Too long to show whole, so not to approve here. Enter goes there."
	case d != nil, !p.preview.loaded:
		return ""
	case p.preview.trouble != "":
		return sentence(p.preview.trouble)
	case r.Wrapper == nil && r.Spot.Record.Tmux != nil:
		return "This is what its tmux shows, which may be another pane. Enter goes there."
	case r.State != emit.Waiting:
		return ""
	case r.Wrapper == nil:
		return sentence(whyUnreachable(r)) + " Enter goes there."
	}
	return "aw sees no dialog that it can answer. Enter goes there."
}

// whyUnreachable is for a row with no wrapper.
func whyUnreachable(r roster.Row) string {
	switch {
	case r.IsRemote():
		return r.Label() + " runs on " + r.Host + ", where aw can type only if that is under [hosts] in its config"
	case r.Ended:
		return r.Label() + " has ended"
	}
	return "aw can type only to an agent under aw wrap, and " + cmp.Or(r.Name, r.Agent, "this") + " is not"
}

func sentence(text string) string {
	if text = strings.TrimRight(emit.Line(text, maxRemark), "."); text == "" {
		return ""
	}
	if first, _, _ := strings.Cut(text, " "); slices.Contains([]string{"a", "an", "the", "it", "its", "this", "no"}, first) {
		text = strings.ToUpper(text[:1]) + text[1:] // Any other word may be a name.
	}
	return text + "."
}
