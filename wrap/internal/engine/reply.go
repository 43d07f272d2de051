package engine

import (
	"cmp"
	"strings"

	"aw/emit"
	"aw/wrap/internal/detect"
	"aw/wrap/internal/screen"
	"aw/wrap/internal/track"
)

// reply is what is known of the model's answer in the present turn, or in the one that has just ended.
type reply struct {
	// told is a hook's account of its first line. rough is one that may be of an earlier part of the turn.
	told, rough string
	// streaming follows it from frame to frame, since a program on the alternate screen keeps no history.
	streaming detect.Reply
	// shown is the screen's account at the end of the turn, whose episode that is.
	shown   string
	episode int
}

// takeFrom moves a finish's message out of a hook's report. The tracker ignores such reports while status reports lead.
func (r *reply) takeFrom(report *detect.Report) {
	if report.Says != detect.Done {
		return
	}
	r.told, r.rough, report.Message = "", detect.Brief(emit.Done, report.Message, false), ""
	if report.Detail == detect.Exact {
		r.told = r.rough
	}
}

func (e *Engine) followReply() {
	if now, isShown := e.reader.Reply(e.screen, 0); isShown && !e.tracker.HasScrolled() {
		e.reply.streaming = now.After(e.reply.streaming)
	}
}

// noteReply reads the reply off the screen as a turn finishes, and forgets it at any other change.
func (e *Engine) noteReply(status track.Status) {
	r := &e.reply
	switch {
	case status.Episode == r.episode:
	case status.State != emit.Done:
		*r = reply{}
	default:
		if r.episode != 0 { // A turn was too short to show as working.
			*r = reply{}
		}
		r.episode = status.Episode
		if !isStateWord(status) {
			r.shown = e.replyOnScreen()
		}
	}
}

func (e *Engine) replyOnScreen() string {
	found, isShown := e.reader.Reply(e.screen, 0)
	if !isShown || e.tracker.HasScrolled() {
		return ""
	}
	line := found.After(e.reply.streaming).Line
	if line == "" {
		found, _ = e.reader.Reply(e.screen, screen.MaxHistory)
		line = found.Line
	}
	if detect.TaskOf(line) == detect.TaskOf(e.tracker.LastPrompt().Text) && detect.TaskOf(line) != "" {
		return "" // Some agents give the user's own words a reply's bullet.
	}
	return detect.Brief(emit.Done, line, false)
}

// message returns the best account of a finish. A script's own words stand as they are.
func (r reply) message(status track.Status, own string) string {
	if status.State != emit.Done || isStateWord(status) {
		return own
	}
	return cmp.Or(r.told, r.shown, own, r.rough)
}

func isStateWord(status track.Status) bool { return strings.HasPrefix(status.Reason, "state:") }
