package plain

import (
	"strings"

	server "aw/emit/internal/tmux"
)

// forward hands the state to a tmux at the near end of an ssh, if only its reply has shown it to be one.
// Where TERM shows that, every producer does so by itself.
func (r *Reader) forward() {
	if r.terminal.name == tmux && r.unforwarded != nil && !strings.HasPrefix(r.clues.getenv("TERM"), "tmux") {
		r.link.Insert(server.EncodeFromAfar(r.unforwarded))
		r.unforwarded = nil
	}
}
