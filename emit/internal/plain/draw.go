package plain

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
)

const (
	// slowFrame is the least time of a spinner's frame in a pane that is known not to have the focus.
	slowFrame = 1500 * time.Millisecond
	// tagTime is how long a title carries the tag by which aw focus finds its window.
	tagTime = 3 * time.Second
	// stale stands for a sequence of aw's that the agent has since overwritten.
	stale = "stale"
)

// canvas is what the reader has put on the terminal.
type canvas struct {
	// drawn has the last sequence of each feature that shows.
	drawn map[feature]string
	// hasSavedTitle says that the user's title is on the terminal's stack.
	hasSavedTitle bool
	title         string
	tag           string
	tagUntil      time.Time
	// warpEpisode is the last that Warp was told of. Each event is a notice there, so none may be repeated.
	warpEpisode string
	// konsoleFormat is the user's format for the tab's name, once it is known.
	konsoleFormat string
	// jobs and undo are what was last said to a wrapper further out, and to the link.
	jobs, undo string
}

func (c *canvas) overwritten(f feature) {
	if c.drawn[f] != "" {
		c.drawn[f] = stale
	}
}

// layer is one thing that the reader draws with a sequence.
type layer struct {
	feature feature
	// show returns nothing for a view in which the layer is not to be seen.
	show  func(view) string
	clear string
}

func (r *Reader) layers() []layer {
	return []layer{
		{title, r.titleOf, ""},
		{progress, progressOf, osc("9;4;0;0")},
		{tabColor, tabColorOf, osc("1337;SetColors=tab=default")},
		{sessionStatus, sessionStatusOf, iTermStatus("", "", "")},
		{programStatus, programStatusOf, osc("7501;state=clear")},
		{agentStatus, r.warpEventOf, ""},
		{tabName, r.konsoleNameOf, osc("30;%s", r.canvas.konsoleFormat)},
	}
}

// uses says that the reader is to draw a feature just now.
func (r *Reader) uses(f feature, record board.Record) bool {
	switch {
	case record.State == "" || !r.terminal.has(f) || slices.Contains(r.agent.speaks, f):
		return false
	case f == tabName: // A wrapper on another machine cannot do it.
		return true
	case f == programStatus && !r.answers.takesStatus:
		return false
	case f == agentStatus && (r.clues.getenv("WARP_CLI_AGENT_PROTOCOL_VERSION") == "" || !warpKnows(record.Agent)):
		return false
	}
	return !r.agent.innerDoes(drawingJob)
}

func (r *Reader) viewOf(record board.Record, now time.Time) view {
	v := view{Record: record, reading: record.Read(now), words: cmp.Or(record.TabTitle(r.agent.words), record.Name, record.Agent)}
	if look := r.options.Looks[v.reading.Look]; len(look.Frames) > 0 {
		frame := 0
		if step := r.frameTime(); step > 0 {
			frame = int(now.UnixMilli() / step.Milliseconds() % int64(len(look.Frames)))
		}
		v.badge, v.still, v.color = look.Frames[frame]+v.reading.Countdown, look.Frames[0]+v.reading.Countdown, look.Color
	}
	return v
}

func (r *Reader) frameTime() time.Duration {
	if r.options.SpinnerFrame > 0 && r.attention.hasReported && !r.attention.hasFocus {
		return max(r.options.SpinnerFrame, slowFrame)
	}
	return r.options.SpinnerFrame
}

// nextFrame returns when the title will next differ by itself, or zero.
func (r *Reader) nextFrame(record board.Record, now time.Time) (next time.Time) {
	if step := r.frameTime().Milliseconds(); step > 0 && r.uses(title, record) && len(r.options.Looks[record.Read(now).Look].Frames) > 1 {
		next = time.UnixMilli((now.UnixMilli()/step + 1) * step)
	}
	if r.canvas.tag != "" {
		next = earliest(next, r.canvas.tagUntil)
	}
	return earliest(next, board.NextChange([]board.Entry{{Record: record}}, now))
}

// draw writes whatever differs from what the terminal has, in one piece.
func (r *Reader) draw(now time.Time) {
	c, v := &r.canvas, r.viewOf(r.shown(now).Record, now)
	if c.drawn == nil {
		c.drawn = map[feature]string{}
	}
	if !now.Before(c.tagUntil) {
		c.tag = ""
	}
	hadTitle := c.drawn[title] != ""
	var out, undo string
	if v.State != "" {
		r.saveTitle()
		out = r.claim(r.jobs())
	}
	if r.terminal.name == vsCode && !hadTitle && r.uses(title, v.Record) {
		// Its tab follows the titles once one of them has named an agent that it knows.
		out += setTitle(v.badge + " " + strings.Replace(v.Agent, "claude", "Claude Code", 1))
	}
	for _, l := range r.layers() {
		want := ""
		if r.uses(l.feature, v.Record) {
			want = l.show(v)
		}
		if want != c.drawn[l.feature] {
			out, c.drawn[l.feature] = out+cmp.Or(want, l.clear), want
		}
		if want != "" {
			undo += l.clear
		}
	}
	switch {
	case r.isAway:
		out, c.hasSavedTitle, r.agent.pushes = out+r.restoreTitle(), false, 0
	case c.hasSavedTitle && r.terminal.hasGlue: // That has only just turned out.
		if out, c.hasSavedTitle = out+popTitle, false; hadTitle || r.agent.title != "" {
			out += setTitle(r.agent.title)
		}
	}
	if v.State == "" {
		out += r.claim("")
	}
	if out != "" {
		r.link.Insert([]byte(out))
	}
	if undo += r.restoreTitle(); undo != c.undo {
		c.undo = undo
		r.link.SetUndo([]byte(undo))
	}
}

func (r *Reader) saveTitle() {
	mayBeOurs := r.terminal.has(title) || !r.answers.nameDue.IsZero()
	if mayBeOurs && !r.isAway && !r.canvas.hasSavedTitle {
		r.canvas.hasSavedTitle = true
		r.link.Insert([]byte(pushTitle))
	}
}

// restoreTitle first empties the title, which gives a terminal that has no stack its own again.
func (r *Reader) restoreTitle() string {
	if !r.canvas.hasSavedTitle {
		return ""
	}
	return setTitle("") + strings.Repeat(popTitle, 1+r.agent.pushes)
}

func (r *Reader) titleOf(v view) string {
	r.canvas.title = v.still + " " + v.words
	return setTitle(v.badge + " " + protocol.Line(v.words, maxWords) + " " + r.canvas.tag)
}

// Tag marks the title for a moment, so that aw focus can tell its window from all others.
func (r *Reader) Tag() {
	r.change(func(now time.Time) {
		if r.canvas.drawn[title] != "" && r.focusWord() != focusIn {
			r.canvas.tag, r.canvas.tagUntil = fmt.Sprintf("[aw %d]", os.Getpid()), now.Add(tagTime)
		}
	})
}

func (r *Reader) warpEventOf(v view) string {
	if episode := string(v.State) + " " + v.Episode; episode != r.canvas.warpEpisode {
		r.canvas.warpEpisode = episode
		return agentStatusOf(v)
	}
	return r.canvas.drawn[agentStatus]
}

// jobs lists what this reader does, or one further in.
func (r *Reader) jobs() string {
	var jobs []string
	if r.terminal.has(title) || r.agent.innerDoes(drawingJob) {
		jobs = append(jobs, drawingJob)
	}
	// A wrapper further out may have a desktop, which is more than a bell.
	if c := r.courier(); c.canSend() && c.way != byBell || r.agent.innerDoes(noticesJob) {
		jobs = append(jobs, noticesJob)
	}
	return strings.Join(jobs, " ")
}

func (r *Reader) claim(jobs string) string {
	if jobs == r.canvas.jobs {
		return ""
	}
	r.canvas.jobs = jobs
	return string(protocol.Encode([]protocol.Var{{Name: readerVariable, Value: jobs}}))
}
