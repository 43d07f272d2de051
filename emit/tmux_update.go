package emit

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
)

var errNotInPane = errors.New("$TMUX names a server that this terminal is not in")

// update is one pass over a server: read it, change records, store them, and tell each client what is new to it.
type update struct {
	*Tmux
	ledger   *ledger
	view     *view
	commands script
}

// begin takes the lock and reads the server. The caller closes the ledger, also after an error.
func (t *Tmux) begin() (*update, error) {
	u := &update{Tmux: t, ledger: t.openLedger()}
	var err error
	if u.view, err = t.look(""); err != nil {
		return u, err
	}
	u.ledger.belongsTo(u.view.pid)
	for _, p := range u.view.distinctPanes() {
		p.record.tidy(p)
		if p.note != "" {
			p.record.applyNote(p.note)
			u.setOption(p.id, "@aw_note", "")
		}
	}
	return u, nil
}

// finish stores the records that changed, and delivers what the server holds after that. The source may be nil.
func (u *update) finish(from *source) error {
	for _, p := range u.view.distinctPanes() {
		u.store(p)
	}
	if u.commands.Len() > 0 {
		var err error
		if u.view, err = u.look(u.commands.String()); err != nil {
			return err
		}
	}
	u.deliver(from)
	return nil
}

// setOption is quiet, because a pane can close at any moment.
func (u *update) setOption(pane, name, value string) {
	if value == "" {
		u.commands.add("set-option", "-pqu", "-t", pane, name)
	} else {
		u.commands.add("set-option", "-pq", "-t", pane, name, value)
	}
}

// store writes a record, and the options from which a status line draws it.
func (u *update) store(p *tmuxPane) {
	var top entry
	if entries := p.record.entries(); len(entries) > 0 {
		top = slices.MaxFunc(entries, byRank)
	}
	shown := string(top.shown())
	if top.shown() == Idle && top.Fresh {
		shown = "fresh"
	}
	stored := p.record.encode()
	if stored == p.stored && shown == p.shown {
		return
	}
	var until, initials string
	if top.Until != 0 {
		until = strconv.FormatInt(top.Until, 10)
	}
	name := cmp.Or(top.Name, top.Agent)
	if top.Agent != "" {
		letters := []rune(name)
		initials = string(letters[:min(len(letters), 2)])
	}
	u.setOption(p.id, "@aw_record", stored)
	u.setOption(p.id, "@aw_until", until)
	// A status line would read a single # as the start of a style.
	for option, text := range map[string]string{"@aw_agent": top.Agent, "@aw_name": name, "@aw_initials": initials} {
		u.setOption(p.id, option, strings.ReplaceAll(text, "#", "##"))
	}
	u.setOption(p.id, "@aw_state", shown)
}

// publish sets variables for a producer in one of the server's panes.
func (t *Tmux) publish(producer *Pane, vars []Var) error {
	u, err := t.begin()
	defer u.ledger.close()
	if err != nil {
		if producer.id != "" {
			u.clearIfGone(err)
		}
		return err
	}
	pane, direct := u.view.ownPane(t.pid)
	if producer.id == "" && pane == nil {
		return errNotInPane
	}
	if pane == nil {
		// The pane has closed under its producer.
		return u.finish(nil)
	}
	producer.id = pane.id
	from := u.join(pane, vars, producer.owner)
	if direct {
		from.passthrough = producer.write
	}
	// A wrapper further out listens for the bare sets, and a client in control mode is given the pane's own bytes.
	if !direct || slices.ContainsFunc(u.view.clientsOf(pane.id), func(c tmuxClient) bool { return c.has("control-mode") }) {
		_ = producer.write(sequences(vars))
	}
	return u.finish(from)
}

// join applies the variables to a pane's record, and readies the server for what follows from that.
func (u *update) join(pane *tmuxPane, vars []Var, owner int) *source {
	from := &source{pane: pane.id}
	for _, v := range vars {
		if joinsRecord(v) {
			pane.record.apply(v, owner)
			from.repeat = from.repeat || v.Name == "aw_state" && v.Value != ""
		} else {
			from.others = append(from.others, v)
		}
	}
	if pane.passthrough == "0" || pane.passthrough == "off" || pane.passthrough == "on" {
		// With -o, a value that the user gave this very pane stays.
		u.commands.add("set-option", "-pqo", "-t", pane.id, "allow-passthrough", u.view.passthroughValue())
	}
	u.installHooks()
	if u.view.seenDelay != "" && pane.record.encode() != pane.stored && slices.ContainsFunc(pane.record.entries(), entry.unseen) {
		u.commands.add("run-shell", "-b", hookCall("look"))
	}
	return from
}

// ownPane finds the pane of this process. It is direct unless another PTY lies between, such as a wrapper's.
// A terminal that was started from a pane inherits $TMUX, and has none.
func (v *view) ownPane(server int) (pane *tmuxPane, direct bool) {
	var nearest uint64
	for p := range Ancestry(os.Getpid()) {
		nearest = cmp.Or(nearest, p.Terminal)
		if pane = v.paneOn(p.Terminal); pane != nil {
			direct = p.Terminal == nearest
			break
		}
	}
	if direct {
		return pane, true
	}
	term, program := os.Getenv("TERM"), os.Getenv("TERM_PROGRAM")
	if program != "" && program != "tmux" || term == "xterm-kitty" && term != v.defaultTerminal {
		return nil, false
	}
	if pane == nil && server == v.pid && multiplexed(term) {
		return v.pane(os.Getenv("TMUX_PANE")), false
	}
	return pane, false
}

func (v *view) paneOn(tty uint64) *tmuxPane {
	if tty == 0 {
		return nil
	}
	return v.find(func(p tmuxPane) bool { return !p.dead && deviceNumber(p.tty) == tty })
}

// multiplexed says that a TERM is one that tmux gives its panes.
func multiplexed(term string) bool {
	return strings.HasPrefix(term, "tmux") || strings.HasPrefix(term, "screen")
}
