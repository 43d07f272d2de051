package tmux

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The dock is a pane that runs aw top at the right of the window that one client shows. While there is one, hooks run
// a job that reads the server, and takes steps (dock_steps.go) until the dock is where it belongs. So a missed hook does no harm.
const (
	// narrowestDock is how far the dock shrinks, so as to take no more than half of a window.
	narrowestDock = 30
	// maxDockSteps bounds one job. Whatever keeps changing the server orders the next.
	maxDockSteps = 8
	// repairGap is how long the dock leaves a layout alone that it has just repaired. A hook of the user's may insist on it.
	repairGap = 2 * time.Second
)

// dockState is stored in the option @aw_dock_state. It is empty while the user wants no dock, and none is left.
type dockState struct {
	// Client is the process id of the client that the dock follows, or 0 if the dock is to close.
	Client int    `json:"client,omitempty"`
	Pane   string `json:"pane,omitempty"`
	stay
}

// stay is what is needed to leave a window as it was.
type stay struct {
	Window string `json:"window,omitempty"`
	// These are the window's layouts: before the dock came, just after, and when it was last seen with the dock.
	Before  string `json:"before,omitempty"`
	Entered string `json:"entered,omitempty"`
	Latest  string `json:"latest,omitempty"`
	// Width is the one that the dock was given.
	Width int `json:"width,omitempty"`
	// OwnNameFormat says that the window has an automatic-rename-format of its own.
	OwnNameFormat bool `json:"own_name_format,omitempty"`
	// Repaired is the last layout in which the dock was out of place, and RepairedAt a time in Unix milliseconds.
	Repaired   string `json:"repaired,omitempty"`
	RepairedAt int64  `json:"repaired_at,omitempty"`
}

// dock is a server as the dock's job sees it at one moment.
type dock struct {
	*Server
	dockState
	stored string
	// wantedWidth is 0 if the options have no dock.
	wantedWidth int
	windows     map[string]*dockWindow
	// clients has the one that was used last first.
	clients []dockClient
	// isDead says that remain-on-exit has kept the pane after aw top has ended.
	isDead bool
	// isAsked says that the user has just pressed the key.
	isAsked  bool
	commands script
}

type dockWindow struct {
	id, active, text string
	zoomed           bool
	layout           *cell
}

type dockClient struct {
	tty, window   string
	pid, activity int
}

func (s *Server) readDock() (*dock, error) {
	out, err := s.Run("set-option", "-gqu", "@aw_dock_due", ";",
		"display-message", "-p", "S|#{@aw_dock_state}|#{@aw_options}", ";",
		"list-clients", "-F", "C|#{client_pid}|#{client_activity}|#{window_id}|#{client_tty}", ";",
		"list-panes", "-a", "-f", "#{&&:#{@aw_dock},#{pane_dead}}", "-F", "dead", ";",
		"list-windows", "-a", "-F", "W|#{window_id}|#{pane_id}|#{window_zoomed_flag}|#{window_layout}")
	d := &dock{Server: s, windows: map[string]*dockWindow{}}
	for line := range strings.SplitSeq(out, "\n") {
		if f, ok := fieldsOf(line, "S|", 2); ok {
			d.stored, d.dockState, d.wantedWidth = f[0], decode[dockState](f[0]), decode[options](f[1]).DockWidth
		} else if f, ok := fieldsOf(line, "C|", 4); ok && f[3] != "" {
			d.clients = append(d.clients, dockClient{pid: number(f[0]), activity: number(f[1]), window: f[2], tty: f[3]})
		} else if f, ok := fieldsOf(line, "W|", 4); ok {
			d.windows[f[0]] = &dockWindow{id: f[0], active: f[1], zoomed: f[2] == "1", text: f[3], layout: parseLayout(f[3])}
		}
		d.isDead = d.isDead || line == "dead"
	}
	slices.SortStableFunc(d.clients, func(a, b dockClient) int { return b.activity - a.activity })
	if len(d.windows) == 0 && d.stored == "" {
		return d, nil // A server that is still reading its config has no session, and fails the commands that list.
	}
	return d, err
}

// settleDock puts the dock where it belongs. wish, which may be nil, first changes what is wanted.
func (s *Server) settleDock(wish func(*dock)) error {
	defer openLedger(s.socket, s.isJob()).close()
	isAsked := false
	for range maxDockSteps {
		d, err := s.readDock()
		if err != nil {
			return err
		}
		if d.isAsked = isAsked; wish != nil {
			wish(d)
			d.store()
			wish, isAsked = nil, d.isAsked
		}
		d.run()
		if d.step(); !d.run() {
			break
		}
	}
	return nil
}

// run says whether there were commands to run. They fail if a pane has just closed, which the next step sees.
func (d *dock) run() bool {
	if d.commands.Len() == 0 {
		return false
	}
	_, _ = d.runScript(&d.commands)
	d.commands.Reset()
	return true
}

// toggleDock is the key. It closes the dock, unless that is with another client, out of this one's sight.
func (s *Server) toggleDock(tty string) error {
	return s.settleDock(func(d *dock) {
		i := slices.IndexFunc(d.clients, func(c dockClient) bool { return c.tty == tty })
		if i < 0 {
			return
		}
		c, holder := d.clients[i], d.holder()
		switch w := d.windows[c.window]; {
		case holder != nil && d.Client != 0 && (d.followed().pid == c.pid || holder == w):
			d.Client = 0
		case w == nil || d.widthIn(w) == 0:
			d.commands.add("display-message", "-c", tty, "This window has no room for the dock")
		default:
			if holder == nil {
				d.leave()
				d.Pane = ""
			}
			d.Client, d.isAsked = c.pid, true
			d.setHooks()
		}
	})
}

// reloadDock follows a config that has been loaded, which may have replaced the hooks, or have no dock.
func (s *Server) reloadDock() error {
	return s.settleDock(func(d *dock) {
		if d.wantedWidth == 0 {
			d.Client = 0
		} else if d.Client != 0 {
			d.setHooks()
		}
	})
}

func dockHooks() (options []string) {
	for _, event := range []string{
		"session-window-changed", "client-session-changed", "client-detached", "window-layout-changed",
		"window-unlinked", "pane-exited", "pane-died", "after-kill-pane",
	} {
		options = append(options, event+"[1339]")
	}
	return options
}

// setHooks orders one job for any number of changes that come before it has read the server.
func (d *dock) setHooks() {
	for _, hook := range dockHooks() {
		d.commands.add("set-hook", "-g", hook,
			"if-shell -F '#{@aw_dock_due}' '' { set-option -g @aw_dock_due 1; run-shell -b '"+hookCall("follow")+"' }")
	}
}

func (d *dock) store() {
	text := ""
	if d.dockState != (dockState{}) {
		text = encode(d.dockState)
	}
	switch {
	case text == d.stored:
	case text != "":
		d.commands.add("set-option", "-g", "@aw_dock_state", text)
	default:
		d.commands.add("set-option", "-gqu", "@aw_dock_state")
		for _, hook := range dockHooks() {
			d.commands.add("set-hook", "-gu", hook)
		}
	}
	d.stored = text
}

// holder is the window that has the dock's pane, or nil.
func (d *dock) holder() *dockWindow {
	for _, w := range d.windows {
		if slices.Contains(w.layout.panes(), d.Pane) {
			return w
		}
	}
	return nil
}

// followed is the dock's client, or once that has left, the one that was used last. It is zero if none is attached.
func (d *dock) followed() dockClient {
	if len(d.clients) == 0 {
		return dockClient{}
	}
	return d.clients[max(slices.IndexFunc(d.clients, func(c dockClient) bool { return c.pid == d.Client }), 0)]
}

// widthIn is the width that the dock gets in a window, or 0 if it does not fit.
func (d *dock) widthIn(w *dockWindow) int {
	rest := w.layout.without(d.Pane)
	if rest == nil || hasFloatingPanes(w.text) {
		return 0
	}
	columns := rest.size[across] - 1
	if width := min(d.wantedWidth, columns/2, columns-rest.least(across)); width >= min(d.wantedWidth, narrowestDock) {
		return width
	}
	return 0
}

// step adds the commands that bring the dock nearer to where it belongs. It adds none once the dock is there.
func (d *dock) step() {
	holder, client := d.holder(), d.followed()
	if d.isDead || d.Pane != "" && holder == nil && d.windows[d.Window] != nil {
		d.Client = 0 // The user has quit aw top, or killed its pane.
	}
	target, involved := d.windows[client.window], []*dockWindow{holder, d.windows[d.Window]}
	if target != nil && (d.widthIn(target) == 0 || target.zoomed && (!d.isAsked || target == holder)) {
		target = nil
	}
	if d.Client != 0 {
		d.Client = cmp.Or(client.pid, d.Client)
	}
	switch {
	// A window must close with its last pane, as it would have with no dock. A new dock follows.
	case d.Client == 0, d.Pane != "" && (holder == nil || holder.layout.parts == nil):
		d.close(holder)
	case holder == nil && target != nil:
		d.open(target)
		involved = nil
	case holder == nil:
	case target != nil && (target != holder || target.id != d.Window):
		d.move(target)
		involved = append(involved, target)
	case holder.id == d.Window:
		d.keep(holder)
	}
	d.store()
	d.guard(involved)
}

// guard makes the commands run only if the windows are still as they were read.
func (d *dock) guard(windows []*dockWindow) {
	guarded := d.commands.String()
	for _, w := range windows {
		if w != nil && guarded != "" {
			// A layout begins with its checksum.
			read := w.text[:min(len(w.text), 4)] + w.active + strconv.FormatBool(w.zoomed)
			var outer script
			outer.add("if-shell", "-F", "-t", w.id, "#{==:#{=4:window_layout}#{pane_id}#{?window_zoomed_flag,true,false},"+read+"}")
			guarded = strings.TrimSpace(outer.String()) + " {\n" + guarded + "}\n"
		}
	}
	d.commands.Reset()
	d.commands.WriteString(guarded)
}
