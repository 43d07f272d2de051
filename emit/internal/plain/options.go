package plain

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"aw/emit/internal/notify"
)

// Options are those of the user's config that concern the wrapper as a reader.
type Options struct {
	Notices notify.Options
	// Looks has the glyph and the colour of each state, and of "fresh".
	Looks map[string]Look
	// SpinnerFrame is 0 for a still glyph.
	SpinnerFrame, SeenDelay time.Duration
	// Terminal names an entry of the table, or is empty to have the terminal recognised.
	Terminal  string
	Overrides Overrides
}

// Look is how one state is drawn.
type Look = struct {
	Frames []string
	// Color is "#rrggbb", or empty.
	Color string
}

// Overrides are the user's changes to the table of terminals, by the entry's name.
type Overrides map[string]override

// override has nil or nothing for what stays as it is.
type override struct {
	Title         *bool  `toml:"title"`
	Notices       string `toml:"notices"`
	Bell          *bool  `toml:"bell"`
	Progress      *bool  `toml:"progress"`
	TabName       *bool  `toml:"tab_name"`
	TabColor      *bool  `toml:"tab_color"`
	SessionStatus *bool  `toml:"session_status"`
	AgentStatus   *bool  `toml:"agent_status"`
	ProgramStatus *bool  `toml:"program_status"`
}

func (o override) switches() map[feature]*bool {
	return map[feature]*bool{
		title: o.Title, bell: o.Bell, progress: o.Progress, tabName: o.TabName, tabColor: o.TabColor,
		sessionStatus: o.SessionStatus, agentStatus: o.AgentStatus, programStatus: o.ProgramStatus,
	}
}

// Check reports the first name or value that cannot be used.
func (o Options) Check() error {
	var names []string
	for _, e := range table() {
		if !e.hasGlue {
			names = append(names, e.name)
		}
	}
	slices.Sort(names)
	if o.Terminal != "" && named(o.Terminal).name == "" {
		return badOption{fmt.Sprintf("wrap.terminal is %.60q; use one of %s", o.Terminal, strings.Join(names, ", ")), []string{"wrap.terminal"}}
	}
	ways := []string{byDesktop, byBell, byOSC9, byOSC99, byOSC777, byNothing}
	for _, name := range slices.Sorted(maps.Keys(o.Overrides)) {
		prefix := "terminals." + name + "."
		keys := []string{prefix + "notices"}
		for key := range o.Overrides[name].switches() {
			keys = append(keys, prefix+string(key))
		}
		switch way := o.Overrides[name].Notices; {
		case named(name).hasGlue:
			return badOption{fmt.Sprintf("[terminals.%s] has no effect, because aw's glue draws there; see [tabs] and [notices]", name), keys}
		case named(name).name == "":
			return badOption{fmt.Sprintf("[terminals.%.60s] names no terminal; use one of %s", name, strings.Join(names, ", ")), keys}
		case way != "" && !slices.Contains(ways, strings.ToLower(way)):
			return badOption{fmt.Sprintf("%s is %.60q; use one of %s", keys[0], way, strings.Join(ways, ", ")), keys[:1]}
		}
	}
	return nil
}

type badOption struct {
	message string
	keys    []string
}

func (b badOption) Error() string { return b.message }

// OptionKeys lets the reader of a config file find the line at fault.
func (b badOption) OptionKeys() []string { return b.keys }
