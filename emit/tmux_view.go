package emit

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// view is a server at one moment.
type view struct {
	pid                      int
	version, defaultTerminal string
	// program is the aw that the hooks call; hooked says that all of them are set.
	program string
	hooked  bool
	// seenDelay is in milliseconds, and empty unless the glue of `aw gen tmux` is loaded.
	seenDelay string
	host      string
	// panes holds a pane once for each session that has its window.
	panes   []tmuxPane
	clients []tmuxClient
}

type tmuxPane struct {
	id, session, tty string
	pid              int
	dead, inMode     bool
	// visible says that a client of the session has the pane on its screen, and current that its keys go there.
	visible, current bool
	passthrough      string
	// shown, stored and note are the options @aw_state, @aw_record and @aw_note.
	shown, stored, note string
	record              record
}

type tmuxClient struct {
	tty, session string
	pid          int
	flags        []string
	// lagged says that tmux has dropped output for this client before, as it would drop passthrough.
	lagged bool
	// blurred says that its terminal has reported a loss of focus before, and so does report it.
	blurred bool
	// term is the client's TERM, and product what its terminal calls itself.
	term, product string
}

// viewQuery asks for everything in one call. Only the last field of a line can hold any text.
func viewQuery() []string {
	var hooked strings.Builder
	for _, h := range hooks() {
		hooked.WriteString("#{?" + h.option() + ",,missing}")
	}
	return []string{
		"display-message", "-p", "S|#{pid}|#{version}|#{default-terminal}|#{host}|#{@aw_seen_delay}|" + hooked.String() + "|#{@aw_program}", ";",
		"list-clients", "-F", "C|#{client_tty}|#{session_id}|#{client_pid}|#{client_flags}|#{client_discarded}|" +
			"#{m:*<#{client_pid}>*,#{@aw_blurred}}|#{client_termname}|#{client_termtype}", ";",
		"list-panes", "-a", "-F", "P|#{pane_id}|#{session_id}|#{pane_tty}|#{pane_pid}|#{pane_dead}|#{pane_in_mode}|" +
			"#{window_active}|#{pane_active}|#{window_zoomed_flag}|#{allow-passthrough}|#{@aw_state}|#{@aw_record}|#{@aw_note}",
	}
}

// look runs the commands, if there are any, and returns the server as it is afterwards.
func (t *Tmux) look(commands string) (*view, error) {
	args := viewQuery()
	if commands != "" {
		args = append([]string{"source-file", "-", ";"}, args...)
	}
	out, err := t.run(commands, args...)
	v := parseView(out)
	// A server whose last session has just closed answers the first command, and fails the others.
	if v.pid != 0 {
		return v, nil
	}
	if err == nil {
		err = errors.New("tmux: its answer cannot be read")
	}
	return nil, err
}

func parseView(out string) *view {
	v := &view{}
	for line := range strings.SplitSeq(out, "\n") {
		if f, ok := fieldsOf(line, "S|", 7); ok {
			v.pid, v.version, v.defaultTerminal, v.host = number(f[0]), f[1], f[2], f[3]
			v.seenDelay, v.hooked, v.program = f[4], f[5] == "", f[6]
		} else if f, ok := fieldsOf(line, "C|", 8); ok {
			v.clients = append(v.clients, tmuxClient{
				tty: f[0], session: f[1], pid: number(f[2]), flags: strings.Split(f[3], ","),
				lagged: f[4] != "0", blurred: f[5] == "1", term: f[6], product: strings.ToLower(f[7]),
			})
		} else if f, ok := fieldsOf(line, "P|", 13); ok {
			inFront, active, zoomed := f[6] == "1", f[7] == "1", f[8] == "1"
			v.panes = append(v.panes, tmuxPane{
				id: f[0], session: f[1], tty: f[2], pid: number(f[3]), dead: f[4] == "1", inMode: f[5] != "0",
				visible: inFront && (active || !zoomed), current: inFront && active,
				passthrough: f[9], shown: f[10], stored: f[11], note: f[12], record: decodeRecord(f[11]),
			})
		}
	}
	return v
}

func fieldsOf(line, prefix string, count int) ([]string, bool) {
	rest, ok := strings.CutPrefix(line, prefix)
	fields := strings.SplitN(rest, "|", count)
	return fields, ok && len(fields) == count
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

func (v *view) find(match func(tmuxPane) bool) *tmuxPane {
	if i := slices.IndexFunc(v.panes, match); i >= 0 {
		return &v.panes[i]
	}
	return nil
}

func (v *view) pane(id string) *tmuxPane {
	return v.find(func(p tmuxPane) bool { return p.id == id })
}

// distinctPanes lists each pane once, as pane finds it.
func (v *view) distinctPanes() []*tmuxPane {
	var panes []*tmuxPane
	listed := map[string]bool{}
	for i, p := range v.panes {
		if !listed[p.id] {
			listed[p.id] = true
			panes = append(panes, &v.panes[i])
		}
	}
	return panes
}

// clientsOf lists the clients whose session has the pane.
func (v *view) clientsOf(id string) []tmuxClient {
	return slices.DeleteFunc(slices.Clone(v.clients), func(c tmuxClient) bool {
		return v.find(func(p tmuxPane) bool { return p.id == id && p.session == c.session }) == nil
	})
}

// passthroughValue is the widest that this tmux knows: "all" came with 3.4.
func (v *view) passthroughValue() string {
	if strings.HasPrefix(v.version, "3.3") {
		return "on"
	}
	return "all"
}

func (c tmuxClient) has(flag string) bool { return slices.Contains(c.flags, flag) }

// draws says that tmux draws on the client's tty. One in control mode speaks a protocol there.
func (c tmuxClient) draws() bool {
	return c.tty != "" && !c.has("control-mode") && !c.has("suspended")
}

// nested says that the client's terminal is another tmux.
func (c tmuxClient) nested() bool {
	return strings.HasPrefix(c.product, "tmux") || strings.HasPrefix(c.term, "tmux")
}
