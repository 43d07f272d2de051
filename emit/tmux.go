package emit

import (
	"context"

	"aw/emit/internal/notify"
	"aw/emit/internal/tmux"
)

// Tmux is one tmux server.
type Tmux struct {
	server tmux.Server
}

// TmuxClient is the client that Focus has taken to a pane.
type TmuxClient = tmux.Arrival

// TmuxOf returns the server that a value of $TMUX names, or nil for an empty one.
func TmuxOf(variable string) *Tmux {
	if server := tmux.ServerOf(variable); server != nil {
		return &Tmux{*server}
	}
	return nil
}

// NoticeOptions say how aw announces a state where no terminal's glue does. Package gen makes them from the user's config.
type NoticeOptions = notify.Options

// AsJob returns the server as a program uses it that tmux itself has started: its Hook sends the notices,
// and waits for as long as tmux takes. options is called at most once, when they are first needed.
func (t *Tmux) AsJob(options func() NoticeOptions) *Tmux { return &Tmux{*t.server.AsJob(options)} }

// Inbox returns the path by which a shell in one of the server's panes hands over its variables without starting
// a program. It is empty if this process could not.
func (t *Tmux) Inbox() string { return t.server.Inbox() }

// Run calls tmux, for two seconds at most, and returns what it printed.
func (t *Tmux) Run(args ...string) (string, error) { return t.server.Run(args...) }

// Hook does what one of tmux's hooks or keys asks for, and returns the records that it saw the user look at.
// docs/tmux.md lists the events. A target of several words has spaces between them.
func (t *Tmux) Hook(event, target string) (seen []Info, err error) {
	return t.server.Hook(event, target)
}

// Sessions returns the name of a session for each pane that shows something, by the pane's id.
func (t *Tmux) Sessions() (map[string]string, error) { return t.server.Sessions() }

// Focus takes a client to a pane. It fails if no client is attached, but makes the pane its session's current one.
func (t *Tmux) Focus(pane string) (TmuxClient, error) { return t.server.Focus(pane) }

// TmuxWindow is a window of tmux, with its panes and their records.
type TmuxWindow = tmux.Window

// TmuxWindows lists each window in which some pane has a record, on all of this user's servers.
// If a server does not answer within a second, the error names it, and the windows of the others are still returned.
func TmuxWindows(ctx context.Context) ([]TmuxWindow, error) { return tmux.Windows(ctx) }

// WatchTmux returns at once. Until ctx ends, it calls changed whenever TmuxWindows may have changed. It does not poll.
func WatchTmux(ctx context.Context, changed func()) error { return tmux.Watch(ctx, changed) }
