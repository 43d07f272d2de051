// Package panes finds out what the tabs and status lines of this machine show, and acts on their panes.
package panes

import (
	"context"

	"aw/emit"
)

// Source is a kind of host: the running kittys and WezTerms, or the tmux servers.
type Source interface {
	// Tabs returns each tab in which some pane has a record, in the hosts' own order.
	// If a host does not answer, the error names it, and the tabs of the others are still returned.
	Tabs(ctx context.Context) ([]Tab, error)
	// Watch returns at once. Until ctx ends, it calls changed whenever Tabs may have changed, and it never polls.
	Watch(ctx context.Context, changed func()) error
}

// Tab is a tab of a terminal, or a window of tmux.
type Tab struct {
	// Host is "kitty", "wezterm" or "tmux".
	Host string
	// Instance tells two running hosts apart. It is a terminal's process id, or a tmux server's socket.
	Instance string
	// Group is tmux's session or WezTerm's workspace. It is empty for a default workspace, and in kitty.
	Group string
	// ID is the host's own id for the tab, and Number the one that the user sees.
	ID     string
	Number int
	Title  string
	// Panes holds those with no record too, so that the split can be drawn.
	Panes []Pane
}

// Pane is one part of a tab.
type Pane struct {
	// ID is the host's own id, as in $TMUX_PANE, $KITTY_WINDOW_ID or $WEZTERM_PANE.
	ID      string
	Area    Area
	Records []Record
	Control Control
}

// Area is a pane's place in its tab, in cells.
type Area struct {
	Left, Top, Width, Height int
}

// Record is something that a pane shows: an agent, a shell's command or a variable.
type Record struct {
	emit.Record
	// Tmux is set if the record came in a snapshot, from a tmux client that runs in the pane.
	Tmux *InTmux
}

// InTmux says where in a tmux a record is. That tmux may be on another machine.
type InTmux struct {
	Host, Socket, Session, Pane string
}

// Control acts on one pane. Each method returns nil only if the thing has happened.
type Control interface {
	// Focus brings the pane to the front, and in a tmux inside it, the record's own pane.
	Focus(ctx context.Context, record Record) error
	// MarkUnread lights the record again, as the unread key does.
	MarkUnread(ctx context.Context, record Record) error
	// Screen returns the pane's lines. They may hold SGR sequences, and are not to be trusted.
	Screen(ctx context.Context) ([]string, error)
}
