package tmux

import (
	"cmp"
	"os"
	"strconv"
	"strings"

	"aw/emit/internal/tty"
)

// ownPane finds the pane of this process. It is direct unless another PTY lies between, such as a wrapper's.
// A terminal that was started from a pane inherits $TMUX, and has none.
func (v *view) ownPane(server int) (own *pane, direct bool) {
	var nearest uint64
	for p := range tty.Ancestry(os.Getpid()) {
		nearest = cmp.Or(nearest, p.Terminal)
		if own = v.paneOn(p.Terminal); own != nil {
			direct = p.Terminal == nearest
			break
		}
	}
	switch {
	case direct:
		return own, true
	case isOtherTerminal(v.defaultTerminal):
		return nil, false
	case own == nil && server == v.pid && isPaneTerm(os.Getenv("TERM")):
		return v.pane(os.Getenv("TMUX_PANE")), false
	}
	return own, false
}

// isOtherTerminal says that a terminal other than tmux has set this process's environment. paneTerm is the TERM that tmux sets.
func isOtherTerminal(paneTerm string) bool {
	term, program := os.Getenv("TERM"), os.Getenv("TERM_PROGRAM")
	return program != "" && program != "tmux" || term == "xterm-kitty" && term != paneTerm
}

func (v *view) paneOn(device uint64) *pane {
	if device == 0 {
		return nil
	}
	return v.find(func(p *pane) bool { return !p.dead && tty.DeviceNumber(p.tty) == device })
}

// isPaneTerm says that a TERM is one that tmux gives its panes.
func isPaneTerm(term string) bool {
	return strings.HasPrefix(term, "tmux") || strings.HasPrefix(term, "screen")
}

// ownAddress returns the address of this process's pane, if that is sure without asking tmux.
func (s *Server) ownAddress() string {
	if !isAW() {
		return ""
	}
	first, direct := s.paneProcessOf(os.Getpid())
	if first == 0 || !direct && isOtherTerminal("") {
		return ""
	}
	return strconv.Itoa(first)
}

// paneProcessOf returns the first process of the pane in which a process runs, or 0.
// It is direct unless another PTY lies between, such as a wrapper's.
func (s *Server) paneProcessOf(pid int) (first int, direct bool) {
	var nearest uint64
	for p := range tty.Ancestry(pid) {
		nearest = cmp.Or(nearest, p.Terminal)
		if p.Parent == s.pid && p.Terminal != 0 {
			return p.PID, p.Terminal == nearest
		}
	}
	return 0, false
}
