package tmux

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// A producer beyond an ssh or a sudo in a pane can reach neither the inbox nor the server, and passthrough gets no further
// than a client that shows the pane. So it also forwards its state in the one text that tmux keeps from a pane's output and
// does not draw: the path of OSC 7. It then pushes and pops the title, which changes nothing but makes tmux run a hook.
// The path is a letter with a mark for its address, and a word that makes it new. The shells' hooks write it too.
const (
	forwardMark = "aw:"
	// maxForwarded is how many bytes may wait in a pane.
	maxForwarded = 256 << 10
)

// isForwarded leaves out the variables that passthrough serves well, because no snapshot replaces them.
func isForwarded(v protocol.Var) bool { return v.Name == "aw_info" || v.Name == "aw_state" }

// EncodeFromAfar is for a receiver that may be a terminal, or a tmux that cannot be called.
func EncodeFromAfar(vars []protocol.Var) []byte {
	data := protocol.EncodeBothWays(vars)
	l := letter{address: forwardMark + rand.Text()[:8]}
	if l.vars = slices.DeleteFunc(slices.Clone(vars), func(v protocol.Var) bool { return !isForwarded(v) }); len(l.vars) == 0 {
		return data
	}
	return fmt.Appendf(data, "\x1b]7;%s\a\x1b[22;0t\x1b[23;0t", strings.TrimSuffix(string(l.line()), "\n"))
}

// forwardHook adds a new path to the pane's @aw_forwarded at once, because the next may replace it before a job has started.
// Only the first of those that wait orders a sync.
func forwardHook(sync string) string {
	isLetter := "#{m/r:^" + forwardMark + "[A-Za-z0-9+/=_ ]*$,#{pane_path}}"
	hasRoom := fmt.Sprintf("#{e|<:#{n:@aw_forwarded},%d}", maxForwarded)
	return "if-shell -F '#{&&:" + isLetter + ",#{&&:#{!=:#{pane_path},#{@aw_last_path}}," + hasRoom + "}}' { " +
		"if-shell -F '#{@aw_forwarded}' '' { " + sync + " }; " +
		"set-option -pF @aw_last_path '#{pane_path}'; set-option -paF @aw_forwarded '#{pane_path},' }"
}

// applyForwarded takes in what has been forwarded to a pane since the last update.
func (u *update) applyForwarded(p *pane) {
	if p.forwarded == "" {
		return
	}
	// The states end with the ssh, which may be gone before the far end can clear them.
	first, _ := tty.ReadProcess(p.pid)
	waiting := p.forwarded[min(max(p.forwardedRead, 0), len(p.forwarded)):]
	for _, l := range parseLetters([]byte(strings.ReplaceAll(waiting, ",", "\n"))) {
		for _, v := range l.vars {
			if isForwarded(v) && v.Check() == nil {
				u.set(p, v, first.Foreground)
				p.record.Forwarded = true
			}
		}
		u.newsOf(p).overwritten = true
	}
	// More may have come since the view was read.
	length := strconv.Itoa(len(p.forwarded))
	var empty, more script
	empty.add("set-option", "-pqu", "-t", p.id, "@aw_forwarded")
	empty.add("set-option", "-pqu", "-t", p.id, "@aw_forwarded_read")
	more.add("set-option", "-pq", "-t", p.id, "@aw_forwarded_read", length)
	more.add("run-shell", "-b", hookCall("sync"))
	u.commands.add("if-shell", "-F", "-t", p.id, "#{==:#{n:@aw_forwarded},"+length+"}", empty.oneLine(), more.oneLine())
}
