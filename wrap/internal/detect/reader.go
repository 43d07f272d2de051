package detect

import (
	"hash/fnv"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"aw/wrap/internal/screen"
)

// tailLines is how much of the transcript is watched for motion. A growing draft pushes lines off the top.
const tailLines = 8

// Sign is a rule that matched.
type Sign struct {
	*Rule
	// Quote is the line that it matched.
	Quote string
	// Message is the part that is worth telling the user.
	Message string
	// Detail ranks the message of a dialog.
	Detail Detail
	// Context is the text in which to look for a limit's reset time.
	Context string
}

// Evidence is what one screen says.
type Evidence struct {
	// Signs are the matches in order of priority, down to the first that cannot go stale.
	Signs []Sign
	// BusyOffScreen says that the title or the progress bar is busy, whatever sign comes before it.
	BusyOffScreen bool
	Drawn         bool
	// Prompt says that the user can type.
	Prompt bool
	// Box is all that the prompt holds, which may be a placeholder. Draft is the part before the cursor.
	Box, Draft string
	// LinePrompt says that the prompt is a bare line, which only shows while the program reads one.
	LinePrompt bool
	// WholeBox says that the prompt is a box whose shape the rules know, so that a draft of any length can be followed in it.
	WholeBox bool
	Scrolled bool
	// Transcript changes when the agent's part of the screen does.
	Transcript uint64
	// Footer is the text around the prompt, where many programs animate something while they work.
	Footer     string
	Background int
	// Form is the dialog that a sign tells of, if the rules say how to answer it.
	Form *Form
}

// Reader applies one agent's rules, and behind them the generic ones. It is for one goroutine.
type Reader struct {
	own, generic *Agent
	rules        []*Rule
	subjects     []Subject
	// layoutFits is set once the agent's own layout has found a prompt; a release may have changed it.
	layoutFits bool
	// statusLine is the line that stood over the prompt when the user first typed. Some programs keep one there,
	// and it is no part of the transcript.
	statusLine *string
	echo       echo
	red        redWords
	clock      *regexp.Regexp
}

// Reader returns the reader for an agent; one with no rules gets the generic ones alone.
func (c *Catalog) Reader(name string) *Reader {
	r := &Reader{generic: c.Agent(Generic), clock: regexp.MustCompile(`\d\d?:\d\d(:\d\d)?`)}
	if name != Generic {
		r.own = c.Agent(name)
	}
	if r.own != nil { // Dialogs look alike in most agents, so a rule file need not describe them.
		shared := r.generic.Layout
		r.own.Layout = r.own.Layout.or(Layout{ChosenOption: shared.ChosenOption, DialogTop: shared.DialogTop, DialogEdge: shared.DialogEdge})
	}
	if r.subjects = r.generic.Subjects; r.own != nil {
		isDisabled := func(s Subject) bool { return slices.Contains(r.own.Disable, s.ID) }
		r.subjects = slices.DeleteFunc(slices.Concat(r.own.Subjects, r.subjects), isDisabled)
	}
	for _, agent := range []*Agent{r.own, r.generic} {
		for i := 0; agent != nil && i < len(agent.Rules); i++ {
			if r.own == nil || !slices.Contains(r.own.Disable, agent.Rules[i].ID) {
				r.rules = append(r.rules, &agent.Rules[i])
			}
		}
	}
	// That an agent is ready says least, so it yields even to a generic rule.
	slices.SortStableFunc(r.rules, func(a, b *Rule) int { return rankLast(a) - rankLast(b) })
	return r
}

func rankLast(r *Rule) int {
	if r.Says == Ready {
		return 1
	}
	return 0
}

// HasOwnRules says that the agent has more than the generic rules.
func (r *Reader) HasOwnRules() bool { return r.own != nil }

// KnowsPrompt says that the agent's own rules describe the box in which the user types.
func (r *Reader) KnowsPrompt() bool { return r.own != nil && len(r.own.Layout.Prompts) > 0 }

// HasSeenOwnPrompt says that the agent's own box has been on the screen. Until then a prompt is only a generic one,
// which may belong to a login screen or to a shell.
func (r *Reader) HasSeenOwnPrompt() bool { return r.layoutFits }

// Keys says what the user's keys mean to the agent.
func (r *Reader) Keys() Keys {
	if r.own == nil {
		return r.generic.Keys
	}
	return r.own.Keys.or(r.generic.Keys)
}

// Frame is a screen, with what cannot be read off its text.
type Frame struct {
	screen.Snapshot
	// Typed is the beginning of what the user has typed since their last Enter.
	Typed string
	// InTurn says that the agent is at work, when keys may be echoed anywhere.
	InTurn bool
	// Red is the text that was written in red since the frame before.
	Red string
}

// Read weighs one frame.
func (r *Reader) Read(frame Frame) Evidence {
	snap, typed := frame.Snapshot, frame.Typed
	p, layout := r.cut(frame)
	if r.red = r.red.with(frame.Red); r.red.hold(p.text(InLast)) {
		p.regions[InRed] = p.text(InLast)
	}
	e := Evidence{Drawn: len(p.above) > 0 || p.hasPrompt, Prompt: p.hasPrompt, Scrolled: p.scrolled, Transcript: r.fingerprint(p)}
	if p.hasPrompt {
		e.Box, e.Draft = p.prompt.text(snap)
		e.LinePrompt = p.prompt.top == p.prompt.first && p.prompt.bottom == p.prompt.last && p.text(InFooter) == ""
		e.WholeBox = !e.LinePrompt && (p.prompt.shape.Line.isSet() || p.prompt.shape.Bottom.isSet())
		e.Footer = p.text(InBorder) + p.text(InFooter)
		e.Background = count(layout.Background, p.text(InFooter))
	}
	e.BusyOffScreen = slices.ContainsFunc(r.rules, func(rule *Rule) bool {
		return rule.Says == Working && rule.In.IsOffScreen() && rule.fits(p.text(rule.In))
	})
	focused := !snap.CursorHidden
	if p.hasPrompt {
		focused = snap.CursorY >= p.prompt.first && snap.CursorY <= p.prompt.last
	}
	for _, rule := range r.rules {
		if p.scrolled && rule.Says.Outcome() && rule.In.IsTranscript() || rule.Unfocused && focused {
			continue
		}
		if sign, ok := rule.apply(p.text(rule.In)); ok {
			if rule.Says == Limited {
				sign.Context += "\n" + p.text(InRecent)
			}
			if rule.Says == Waiting || rule.Says == Dialog {
				sign = r.describe(sign, p, layout)
				if rule.In == InDialog || rule.In == InCursor {
					e.Form = r.Form(snap)
				}
			} else {
				sign.Message = mendLinks(sign.Message, snap)
			}
			if e.Signs = append(e.Signs, sign); !rule.canGoStale() {
				break
			}
		}
	}
	if r.statusLine == nil && (e.Draft != "" || typed != "" && strings.HasPrefix(e.Box, typed)) {
		if r.statusLine = new(string); len(e.Signs) == 0 && len(p.above) > 0 {
			*r.statusLine = p.above[len(p.above)-1]
		}
	}
	return e
}

// cut divides the screen by the agent's own layout. Until that has found a prompt, a generic one will do.
func (r *Reader) cut(frame Frame) (*page, *Layout) {
	snap, layout, statusLine := frame.Snapshot, &r.generic.Layout, ""
	if r.KnowsPrompt() {
		layout = &r.own.Layout
		prompt, found := layout.findPrompt(snap)
		if r.layoutFits = r.layoutFits || found; r.layoutFits {
			return layout.cut(snap, prompt, found, ""), layout
		}
	}
	prompt, found := r.echo.findPrompt(&r.generic.Layout, frame)
	if found {
		layout = &r.generic.Layout
	}
	if r.statusLine != nil && layout == &r.generic.Layout {
		statusLine = *r.statusLine
	}
	return layout.cut(snap, prompt, found, statusLine), layout
}

// fingerprint hashes the transcript. It leaves out the footer, where something may tick for ever.
// With no prompt to tell where the footer begins, it leaves out anything like a clock.
func (r *Reader) fingerprint(p *page) uint64 {
	hash := fnv.New64a()
	lines := p.snap.Lines
	if p.hasPrompt {
		lines = p.above[max(0, len(p.above)-tailLines):]
	}
	for _, line := range lines {
		if !p.hasPrompt && strings.Contains(line, ":") {
			line = r.clock.ReplaceAllString(line, "")
		}
		_, _ = hash.Write([]byte(line + "\n"))
	}
	return hash.Sum64()
}

// canGoStale says that the rule must move to count, or that it reads a busy title, which a program may forget to take back.
func (r *Rule) canGoStale() bool { return r.MovesWithin > 0 || r.Says.Busy() && r.In.IsOffScreen() }

func (r *Rule) fits(text string) bool {
	return text != "" && r.Match.matches(text) && (!r.And.isSet() || r.And.matches(text)) && !r.Unless.matches(text)
}

func (r *Rule) apply(text string) (Sign, bool) {
	if !r.fits(text) {
		return Sign{}, false
	}
	at := r.Match.re().FindStringIndex(text)
	start := strings.LastIndexByte(text[:at[0]], '\n') + 1
	rest, _, _ := strings.Cut(text[at[1]:], "\n")
	sign := Sign{Rule: r, Quote: text[start:at[1]] + rest, Context: text[start:]}
	sign.Message = group(r.Match, "message", text)
	if sign.Message == "" {
		sign.Message = group(r.And, "message", text)
	}
	if sign.Message == "" && (r.Says == Error || r.Says == Limited) {
		line, _, _ := strings.Cut(sign.Quote, "\n")
		sign.Message = strings.TrimLeftFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsSymbol(r) })
	}
	return sign, true
}

func group(p Pattern, name, text string) string {
	if !p.isSet() || p.re().SubexpIndex(name) < 0 {
		return ""
	}
	if match := p.re().FindStringSubmatch(text); match != nil {
		return match[p.re().SubexpIndex(name)]
	}
	return ""
}

func count(p Pattern, text string) (total int) {
	if !p.isSet() || p.re().NumSubexp() == 0 {
		return 0
	}
	for _, match := range p.re().FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(match[1])
		total += max(0, min(n, 999))
	}
	return total
}

// Refine lets the rules correct a report by its message. Agents report a limit as an error, and some report a
// finished turn as working while a shell that it started runs on.
func (r *Reader) Refine(report Report) Report {
	if report.Source == FromStatus && report.Says == Waiting {
		return r.describeStatus(report)
	}
	for _, rule := range r.rules {
		fits := rule.Says == Limited && report.Says == Error || rule.Says == Done && report.Says == Working && report.Source == FromStatus
		if rule.In != InReport || !fits {
			continue
		}
		if rule.fits(report.Message) {
			report.Says = rule.Says
			break
		}
	}
	return report
}
