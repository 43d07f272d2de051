package tmux

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

// labelWidth is how many characters of a label stand for a window's name.
const labelWidth = 24

// record is what is remembered of a pane. It is stored in the pane option @aw_record.
type record struct {
	board.Pane
	// FirstPID is the pane's first process, which changes when the pane is respawned.
	FirstPID int `json:"shell,omitempty"`
	// Owner is the process whose death ends what aw_state announced, or 0.
	Owner int `json:"owner,omitempty"`
	// Forwarded says that aw_state came from beyond an ssh.
	Forwarded bool `json:"forwarded,omitempty"`
}

// decode reads an option that holds JSON in base64, which every tmux prints as it is. A damaged value reads as empty.
func decode[T any](option string) (value T) {
	var empty T
	text, err := base64.StdEncoding.DecodeString(option)
	if err != nil || json.Unmarshal(text, &value) != nil {
		return empty
	}
	return value
}

func encode(value any) string {
	text, _ := json.Marshal(value) // Strings, numbers and booleans cannot fail.
	return base64.StdEncoding.EncodeToString(text)
}

// encoded is the value of @aw_record, which is empty if there is nothing to remember.
func (r *record) encoded() string {
	if r.IsEmpty() {
		return ""
	}
	return encode(r)
}

// dropLeftovers drops what producers that were killed could not clear.
func (p *pane) dropLeftovers(now time.Time) {
	r := p.record
	if r.FirstPID != p.pid {
		*r = record{FirstPID: p.pid}
	}
	if p.dead {
		r.Set(protocol.Var{Name: "running"}, now)
		r.Set(protocol.Var{Name: "spinner"}, now)
	}
	if p.dead || r.Owner > 0 && tty.Exited(r.Owner) {
		r.Owner = 0
		r.ClearAgents()
	}
	r.ForgetTimes(now)
}

// store writes a pane's record, and those options that describe its highest entry to formats and have changed.
func (u *update) store(p *pane) {
	stored := p.record.encoded()
	if stored != p.stored {
		u.setOption("-p", p.id, "@aw_record", stored)
	}
	top := board.Highest(p.record.Shown(), u.now)
	look := top.Read(u.now).Look
	if stored != p.stored || look != p.state {
		before := decode[record](p.stored)
		old := describe(board.Highest(before.Shown(), u.now))
		for option, text := range describe(top) {
			// The highest entry may have been another when the options were set, if a limit has reset since.
			if text != old[option] || len(before.Shown()) > 1 {
				u.setOption("-p", p.id, option, text)
			}
		}
	}
	if look != p.state {
		u.setOption("-p", p.id, "@aw_state", look)
	}
}

// describe gives the options that the formats of aw's first release draw from, @aw_name and @aw_label.
func describe(top board.Entry) map[string]string {
	options := map[string]string{"@aw_agent": top.Agent, "@aw_name": cmp.Or(top.Name, top.Agent), "@aw_initials": "", "@aw_until": ""}
	if top.Until != 0 {
		options["@aw_until"] = strconv.FormatInt(top.Until, 10)
	}
	if top.Agent != "" {
		options["@aw_initials"] = top.Label(nil)
	}
	for option, text := range options {
		options[option] = strings.ReplaceAll(text, "#", "##") // A status line would read a single # as the start of a style.
	}
	options["@aw_label"] = windowLabel(top)
	return options
}

// windowLabel is a format that gives an agent's name, branch or task while tmux itself has named the window after
// the agent's program. Claude Code's program may be named after its version.
func windowLabel(top board.Entry) string {
	if top.Agent == "" {
		return ""
	}
	namesProgram := "#{||:#{m/r:^(aw|node|bun|python[0-9.]*|[0-9.]+)$,#{window_name}},#{==:#{window_name}," + literal(top.Agent) + "}}"
	label := protocol.Line(cmp.Or(top.TabTitle(""), top.Name, top.Agent), labelWidth)
	return "#{?#{&&:#{automatic-rename}," + namesProgram + "}," + literal(label) + ",}"
}
