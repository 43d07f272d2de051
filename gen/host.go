package gen

// HostOptions are the options of the glue for WezTerm, kitty and tmux. Each field is a table of the config file.
type HostOptions struct {
	Tabs   tabOptions `toml:"tabs"`
	Glyphs perGlyph   `toml:"glyphs"`
	Colors perGlyph   `toml:"colors"`
	// Labels maps an agent or a --name to the label of its chip.
	Labels    map[string]string `toml:"labels"`
	Seen      seenOptions       `toml:"seen"`
	Keys      keyOptions        `toml:"keys"`
	Deck      deckOptions       `toml:"deck"`
	Notices   noticeOptions     `toml:"notices"`
	KeepAwake awakeOptions      `toml:"keep_awake"`
}

type tabOptions struct {
	// If Enabled is false, the tab bar is left to the user's own code, which can ask for a tab's glyph.
	Enabled bool   `toml:"enabled" json:"enabled"`
	Style   string `toml:"style" json:"-"`
	// MaxChips bounds the chips of a tab with several agents; 0 draws none.
	MaxChips int `toml:"max_chips" json:"max_chips"`
	// CommandWidth bounds the name of a running command; 0 draws none.
	CommandWidth int `toml:"command_width" json:"command_width"`
	// SpinnerMS is the time of one frame, or 0 for a still glyph. Each frame makes the terminal repaint its whole window.
	SpinnerMS int `toml:"spinner_ms" json:"spinner_ms"`
}

// perGlyph has a value for each thing that can be drawn. An empty value keeps the style's.
// It is a struct and not a map, so that a misspelt state is found like any other misspelt key.
type perGlyph struct {
	Limited string `toml:"limited"`
	Waiting string `toml:"waiting"`
	Error   string `toml:"error"`
	// Working, as a glyph, is the spinner's frames with spaces between them.
	Working string `toml:"working"`
	Done    string `toml:"done"`
	Running string `toml:"running"`
	Idle    string `toml:"idle"`
	Fresh   string `toml:"fresh"`
	Unknown string `toml:"unknown"`
}

type seenOptions struct {
	DelayMS int `toml:"delay_ms" json:"delay_ms"`
	// Scope is "pane" or "tab".
	Scope string `toml:"scope" json:"scope"`
}

// keyOptions are chords such as "ctrl+alt+y"; an empty one binds nothing.
type keyOptions struct {
	Jump   string `toml:"jump"`
	Deck   string `toml:"deck"`
	Unread string `toml:"unread"`
	// Dock is bound only in tmux.
	Dock string `toml:"dock"`
}

type deckOptions struct {
	// If Picker is true, the deck key opens kitty's or WezTerm's own list in place of aw top.
	Picker bool `toml:"picker"`
	// DockWidth is the width of tmux's side panel, in columns.
	DockWidth int `toml:"dock_width"`
}

type noticeOptions struct {
	Enabled bool `toml:"enabled" json:"enabled"`
	Waiting bool `toml:"waiting" json:"waiting"`
	Error   bool `toml:"error" json:"error"`
	Limited bool `toml:"limited" json:"limited"`
	Done    bool `toml:"done" json:"done"`
	// A done gets a notice only after DoneWorkedS of work, and only once it has lasted DoneLastsS.
	DoneWorkedS int `toml:"done_worked_s" json:"done_worked_s"`
	DoneLastsS  int `toml:"done_lasts_s" json:"done_lasts_s"`
	// PaneGapS and MaxPerMinute limit the rate of one pane and of the whole terminal.
	PaneGapS     int  `toml:"pane_gap_s" json:"pane_gap_s"`
	MaxPerMinute int  `toml:"max_per_minute" json:"max_per_minute"`
	Sound        bool `toml:"sound" json:"sound"`
	// RemindAfterS is how long something may need the user before they are reminded of it, or 0 for never.
	RemindAfterS int `toml:"remind_after_s" json:"remind_after_s"`
	// Command takes a notice in place of the desktop, with the title and the body as two more arguments.
	Command []string `toml:"command" json:"command"`
}

type awakeOptions struct {
	Enabled bool `toml:"enabled"`
}

// DefaultHostOptions are the options of a user with no config file.
func DefaultHostOptions() HostOptions {
	return HostOptions{
		Tabs: tabOptions{Enabled: true, Style: "symbols", MaxChips: 4, CommandWidth: 12, SpinnerMS: 600},
		Seen: seenOptions{DelayMS: 500, Scope: "pane"},
		Keys: keyOptions{Jump: "ctrl+alt+y", Deck: "ctrl+alt+a", Unread: "ctrl+alt+u", Dock: defaultDockKey},
		Deck: deckOptions{DockWidth: 44},
		Notices: noticeOptions{
			Enabled: true, Waiting: true, Error: true, Limited: true, Done: true,
			DoneWorkedS: 15, DoneLastsS: 5, PaneGapS: 5, MaxPerMinute: 10,
		},
	}
}

// byName keys the values as the config file does.
func (p perGlyph) byName() map[string]string {
	return map[string]string{
		"limited": p.Limited, "waiting": p.Waiting, "error": p.Error, "working": p.Working, "done": p.Done,
		"running": p.Running, "idle": p.Idle, "fresh": p.Fresh, "unknown": p.Unknown,
	}
}

// byAction keys the chords as the config file does.
func (k keyOptions) byAction() map[string]string {
	return map[string]string{"jump": k.Jump, "deck": k.Deck, "unread": k.Unread, "dock": k.Dock}
}
