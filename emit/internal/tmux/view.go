package tmux

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// view is a server at one moment.
type view struct {
	pid                            int
	version, defaultTerminal, host string
	// program is the aw that the hooks call.
	program string
	// hooked says that all of the hooks are set, and that @aw_sync is today's.
	hooked bool
	// seenDelay is in milliseconds. It is empty unless some glue of `aw gen tmux` is loaded.
	seenDelay string
	// options is nil if no glue is loaded, or only that of aw's first release, which draws by itself.
	options *options
	// lit says that some pane had a record at the last update. summary is the value of @aw_summary.
	lit     bool
	summary string
	// followed says that some program watches the list of windows.
	followed bool
	// hasPrivateKeys says that the private keys are bound, and watched that the status line has @aw_watch.
	hasPrivateKeys, watched bool
	// layout lists all sessions' windows and panes, and storedLayout is the value of @aw_layout.
	layout, storedLayout string
	// storedMemory is the value of @aw_memory.
	storedMemory string
	memory       memory
	sessions     []session
	// panes holds a pane once for each session that has its window.
	panes   []pane
	clients []client
}

type session struct {
	id, name string
	// drawing is the value of @aw_session_drawing.
	drawing string
}

type pane struct {
	id, window, session, tty string
	pid                      int
	dead, inMode             bool
	// visible says that a client of the session has the pane on its screen.
	visible bool
	// current says that the keys of the session's clients go to the pane.
	current     bool
	passthrough string
	// These are the values of @aw_state, @aw_record and @aw_note.
	state, stored, note string
	// These are the values of @aw_forwarded and @aw_forwarded_read.
	forwarded     string
	forwardedRead int
	// These are the values of @aw_pane_drawing, @aw_window_glyph and @aw_window_chips.
	drawing, windowGlyph, windowChips string

	record *record
}

type client struct {
	tty, session  string
	pid, activity int
	flags         []string
	// lagged says that tmux has dropped output for this client before, as it would drop passthrough.
	lagged bool
	// reportsFocus says that its terminal has reported a loss of focus before.
	reportsFocus bool
	// usesRootTable says that its session looks up keys in tmux's usual table.
	usesRootTable bool
	// term is the client's TERM, and product what its terminal calls itself.
	term, product string
}

// viewQuery asks for everything in one call. Only the last field of a line can hold any text.
func viewQuery() []string {
	missing := "#{?#{m:*" + hooksVersion + "*,#{@aw_sync}},,missing}"
	for _, h := range hooks() {
		missing += "#{?" + h.option() + ",,missing}"
	}
	return []string{
		"display-message", "-p", "S|#{pid}|#{version}|#{default-terminal}|#{host}|#{@aw_seen_delay}|#{@aw_options}|#{@aw_lit}|#{@aw_summary}|" +
			"#{?#{user-keys[" + strconv.Itoa(firstSlot) + "]},#{@aw_private_keys},}|#{@aw_memory}|" + missing + "|#{@aw_followed}|#{@aw_program}", ";",
		"show-options", "-gq", "status-format[0]", ";",
		"display-message", "-p", "L|" + layoutFormat + "|#{@aw_layout}", ";",
		"list-sessions", "-F", "N|#{session_id}|#{@aw_session_drawing}|#{session_name}", ";",
		"list-clients", "-F", "C|#{client_tty}|#{session_id}|#{client_pid}|#{client_activity}|#{client_flags}|#{client_discarded}|" +
			"#{m:*<#{client_pid}>*,#{@aw_blurred}}|#{==:#{key-table},root}|#{client_termname}|#{client_termtype}", ";",
		"list-panes", "-a", "-F", "P|#{pane_id}|#{window_id}|#{session_id}|#{pane_tty}|#{pane_pid}|#{pane_dead}|#{pane_in_mode}|" +
			"#{window_active}|#{pane_active}|#{window_zoomed_flag}|#{allow-passthrough}|" +
			"#{@aw_pane_drawing}|#{@aw_window_glyph}|#{@aw_window_chips}|#{@aw_state}|#{@aw_record}|" +
			"#{@aw_forwarded}|#{@aw_forwarded_read}|#{@aw_note}",
	}
}

func (s *Server) read() (*view, error) {
	out, err := s.Run(viewQuery()...)
	return checkView(parseView(out), err)
}

// checkView weighs the error of the call that a view came from.
func checkView(v *view, err error) (*view, error) {
	switch {
	case v.pid == 0:
		return nil, cmp.Or(err, errors.New("tmux: its answer cannot be read"))
	case len(v.panes) == 0:
		// A server with no session, before its first or after its last, fails the commands that list.
		return v, nil
	}
	return v, err
}

func parseView(out string) *view {
	v, records := &view{}, map[string]*record{}
	for line := range strings.SplitSeq(out, "\n") {
		if f, ok := fieldsOf(line, "S|", 13); ok {
			v.pid, v.version, v.defaultTerminal, v.host = number(f[0]), f[1], f[2], f[3]
			v.seenDelay, v.options, v.lit, v.summary = f[4], decode[*options](f[5]), f[6] != "", f[7]
			v.hasPrivateKeys, v.storedMemory, v.memory = f[8] != "", f[9], decode[memory](f[9])
			v.hooked, v.followed, v.program = f[10] == "", f[11] != "", f[12]
		} else if strings.HasPrefix(line, "status-format[0] ") {
			v.watched = strings.Contains(line, watchInFormat)
		} else if f, ok := fieldsOf(line, "L|", 2); ok {
			v.layout, v.storedLayout = f[0], f[1]
		} else if f, ok := fieldsOf(line, "N|", 3); ok {
			v.sessions = append(v.sessions, session{id: f[0], drawing: f[1], name: f[2]})
		} else if f, ok := fieldsOf(line, "C|", 10); ok {
			v.clients = append(v.clients, client{
				tty: f[0], session: f[1], pid: number(f[2]), activity: number(f[3]), flags: strings.Split(f[4], ","),
				lagged: f[5] != "0", reportsFocus: f[6] == "1", usesRootTable: f[7] == "1", term: f[8], product: strings.ToLower(f[9]),
			})
		} else if f, ok := fieldsOf(line, "P|", 19); ok {
			inFront, active, zoomed := f[7] == "1", f[8] == "1", f[9] == "1"
			// A window that is in several sessions lists its panes in each, and they share their records.
			if records[f[0]] == nil {
				records[f[0]] = new(decode[record](f[15]))
			}
			v.panes = append(v.panes, pane{
				id: f[0], window: f[1], session: f[2], tty: f[3], pid: number(f[4]), dead: f[5] == "1", inMode: f[6] != "0",
				visible: inFront && (active || !zoomed), current: inFront && active, passthrough: f[10],
				drawing: f[11], windowGlyph: f[12], windowChips: f[13],
				state: f[14], stored: f[15], forwarded: f[16], forwardedRead: number(f[17]), note: f[18], record: records[f[0]],
			})
		}
	}
	return v
}

func fieldsOf(line, prefix string, count int) ([]string, bool) {
	rest, ok := strings.CutPrefix(line, prefix)
	if !ok {
		return nil, false
	}
	fields := strings.SplitN(rest, "|", count)
	return fields, len(fields) == count
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// isOldest says that the server is a tmux 3.3.
func (v *view) isOldest() bool { return strings.HasPrefix(v.version, "3.3") }

// isLit says that some pane has a record now.
func (v *view) isLit() bool {
	return slices.ContainsFunc(v.panes, func(p pane) bool { return len(p.record.Known()) > 0 })
}

func (v *view) find(match func(*pane) bool) *pane {
	for i := range v.panes {
		if match(&v.panes[i]) {
			return &v.panes[i]
		}
	}
	return nil
}

func (v *view) pane(id string) *pane {
	return v.find(func(p *pane) bool { return p.id == id })
}

func (v *view) session(id string) session {
	if i := slices.IndexFunc(v.sessions, func(s session) bool { return s.id == id }); i >= 0 {
		return v.sessions[i]
	}
	return session{}
}

func (v *view) client(tty string) (client, bool) {
	if i := slices.IndexFunc(v.clients, func(c client) bool { return c.tty == tty }); i >= 0 {
		return v.clients[i], true
	}
	return client{}, false
}

// currentPane is the id of the pane that a client's keys go to.
func (v *view) currentPane(c client) string {
	if p := v.find(func(p *pane) bool { return p.session == c.session && p.current }); p != nil {
		return p.id
	}
	return ""
}

// paneIn returns the pane as a session has it, or nil if the session does not.
func (v *view) paneIn(session, id string) *pane {
	return v.find(func(p *pane) bool { return p.id == id && p.session == session })
}

// distinctPanes lists each pane once, as the method pane finds it.
func (v *view) distinctPanes() []*pane {
	var panes []*pane
	listed := map[string]bool{}
	for i := range v.panes {
		if p := &v.panes[i]; !listed[p.id] {
			listed[p.id] = true
			panes = append(panes, p)
		}
	}
	return panes
}

// clientsOf lists the clients whose session has the pane.
func (v *view) clientsOf(id string) []client {
	return slices.DeleteFunc(slices.Clone(v.clients), func(c client) bool { return v.paneIn(c.session, id) == nil })
}

func (c client) has(flag string) bool { return slices.Contains(c.flags, flag) }

// draws says that tmux draws on the client's tty. One in control mode speaks a protocol there.
func (c client) draws() bool {
	return c.tty != "" && !c.has("control-mode") && !c.has("suspended")
}

// nested says that the client's terminal is another tmux.
func (c client) nested() bool {
	return strings.HasPrefix(c.product, "tmux") || strings.HasPrefix(c.term, "tmux")
}
