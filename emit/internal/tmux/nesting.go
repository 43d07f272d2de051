package tmux

import (
	"strconv"

	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// nesting describes what lies between a client's tty and the real terminal.
type nesting struct {
	// Nested says that another tmux lies between.
	Nested bool `json:"nested,omitempty"`
	// Outer is that tmux's $TMUX, if it runs on this machine and the system lets us find out.
	Outer string `json:"outer,omitempty"`
	// Address is that of the client's pane in that tmux, or 0 if the client is not directly in one.
	Address int `json:"address,omitempty"`
}

func (c client) nesting() nesting {
	n := nesting{Nested: c.nested()}
	if !n.Nested && !isPaneTerm(c.term) {
		return n
	}
	// People unset TMUX to nest, but the shell that they typed that in still has it.
	for p := range tty.Ancestry(c.pid) {
		if n.Outer = tty.Getenv(p.PID, "TMUX"); n.Outer != "" {
			break
		}
	}
	if outer := ServerOf(n.Outer); outer != nil {
		if first, direct := outer.paneProcessOf(c.pid); direct {
			n.Address = first
		}
	}
	return n
}

// outerInbox is the inbox of the tmux that the client runs in, if its variables can go there.
func (n nesting) outerInbox() inbox {
	if n.Address == 0 {
		return ""
	}
	return ServerOf(n.Outer).openInbox()
}

// postToOuter makes a nested client's variables those of the outer tmux's pane, so that neither needs a config.
func (n nesting) postToOuter(vars []protocol.Var) bool {
	box := n.outerInbox()
	if box == "" {
		return false
	}
	stub, err := box.post(letter{address: strconv.Itoa(n.Address), vars: vars})
	stub.close()
	return err == nil && ServerOf(n.Outer).alert(box) == nil
}

// isRemote says that the client's terminal is at the other end of an ssh, where this machine's desktop is of no use.
func (c client) isRemote() bool { return tty.Getenv(c.pid, "SSH_CONNECTION") != "" }

func (n nesting) encode(vars []protocol.Var) []byte {
	if n.Nested {
		return EncodeFromAfar(vars)
	}
	return protocol.Encode(vars)
}
