package plain

import (
	"os"
	"slices"
	"strconv"
	"strings"

	server "aw/emit/internal/tmux"
)

// clues are what is known about the terminal.
type clues struct {
	getenv func(string) string
	// reply is its answer to XTVERSION. isSilent says that it was asked, and gave none.
	reply    string
	isSilent bool
}

// isOutOfBounds says that the wrapper is not the reader here, whatever the terminal may answer.
func isOutOfBounds() bool {
	term, s := os.Getenv("TERM"), server.ServerOf(os.Getenv("TMUX"))
	return term == "" || term == "dumb" || s != nil && s.Hears()
}

func (c clues) isRemote() bool { return c.getenv("SSH_CONNECTION")+c.getenv("SSH_TTY") != "" }

// candidates lists the terminals that the environment speaks for, the likeliest first. A terminal inherits
// the variables of the one from which it was started, but it always sets TERM, and often TERM_PROGRAM.
func (c clues) candidates() []entry {
	var inside, byTerm, byProgram, byVariable []entry
	program := c.getenv("TERM_PROGRAM")
	for _, e := range table() {
		switch isSet := slices.ContainsFunc(e.variables, c.isSet); {
		case isSet && e.isInside:
			inside = append(inside, e)
		case e.term != "" && strings.HasPrefix(c.getenv("TERM"), e.term):
			byTerm = append(byTerm, e)
		case e.program != "" && strings.EqualFold(program, e.program):
			byProgram = append(byProgram, e)
		case isSet:
			byVariable = append(byVariable, e)
		}
	}
	// Some users set tmux's TERM everywhere.
	if len(byTerm) > 0 && byTerm[0].name != tmux {
		return append(inside, byTerm...)
	}
	if len(byProgram) == 0 && program != "" && named(program).name == "" {
		byProgram = []entry{named(other)}
	}
	return slices.Concat(inside, byTerm, byProgram, byVariable)
}

func (c clues) isSet(variable string) bool {
	name, value, hasValue := strings.Cut(variable, "=")
	return c.getenv(name) != "" && (!hasValue || c.getenv(name) == value)
}

// isInDoubt says that the terminal should be asked for its name.
func (c clues) isInDoubt() bool {
	found := c.candidates()
	if len(found) == 1 && found[0].hasGlue {
		return false
	}
	return len(found) > 1 || c.isRemote() || c.getenv("TMUX") != ""
}

// recognize believes the terminal's own word before the environment.
func (c clues) recognize() (e entry, version int) {
	for _, e := range table() {
		if e.reply != "" && strings.HasPrefix(c.reply, e.reply) {
			return e, versionIn(c.reply)
		}
	}
	for _, e := range c.candidates() {
		if e.reply == "" || c.reply == "" && (!c.isSilent || !e.alwaysReplies) {
			return e, versionIn(c.getenv(e.versionVariable))
		}
	}
	return named(other), 0
}

// versionIn makes one number of a version, as Konsole and Zellij themselves do: 25.04.2 is 250402.
func versionIn(text string) (version int) {
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(part)
		version = version*100 + number
	}
	return version
}

// terminal is an entry as it applies here: to this version, and with the user's changes.
type terminal struct {
	entry
	isRemote bool
	// mayRing says that the bell may stand in for a desktop that is not there.
	mayRing bool
}

func (o Options) terminal(c clues) terminal {
	e, version := c.recognize()
	if forced := named(o.Terminal); forced.name != "" && forced.name != e.name && !e.isInside && !e.hasGlue {
		e, version = forced, 0
	}
	e.features = slices.DeleteFunc(e.features, func(f feature) bool { return version < e.since[string(f)] })
	if version < e.since[e.notices] {
		e.notices, e.shows = byDesktop, nil
	}
	for name, change := range o.Overrides {
		if !strings.EqualFold(name, e.name) {
			continue
		}
		if change.Notices != "" {
			e.notices = strings.ToLower(change.Notices)
		}
		for f, on := range change.switches() {
			if on != nil {
				if e.features = slices.DeleteFunc(e.features, func(had feature) bool { return had == f }); *on {
					e.features = append(e.features, f)
				}
			}
		}
	}
	return terminal{entry: e, isRemote: c.isRemote(), mayRing: e.name != other}
}

func (t terminal) has(f feature) bool { return slices.Contains(t.features, f) }
