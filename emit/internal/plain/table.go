// Package plain shows an agent's state in a terminal that has no glue. There the wrapper is the reader:
// it sets the title, decides what has been seen, and sends the notices.
package plain

import (
	"slices"
	"strings"
)

// feature is something that aw does in a terminal. Its value is its key in the config file.
type feature string

const (
	title         feature = "title"
	bell          feature = "bell"
	progress      feature = "progress"
	tabName       feature = "tab_name"
	tabColor      feature = "tab_color"
	sessionStatus feature = "session_status"
	agentStatus   feature = "agent_status"
	programStatus feature = "program_status"
)

// These are the ways to send a notice.
const (
	byOSC9    = "osc9"
	byOSC99   = "osc99"
	byOSC777  = "osc777"
	byDesktop = "desktop"
	byBell    = "bell"
	byNothing = "none"
)

// These entries have code of their own.
const (
	other   = "other"
	konsole = "konsole"
	zellij  = "zellij"
	tmux    = "tmux"
	vsCode  = "vscode"
)

const muteAdvice = "Claude Code repeats aw's notices here, unless you have run aw install --mute-agents"

// entry says how to recognise one terminal, and what it can do.
type entry struct {
	// name is its key in the config file, and called its name as its makers write it.
	name, called string

	// term starts its $TERM, program is its $TERM_PROGRAM, and reply starts its answer to XTVERSION.
	term, program, reply string
	// variables are set in its panes. Each is a name, or NAME=VALUE.
	variables []string
	// alwaysReplies says that no version in use leaves XTVERSION unanswered.
	alwaysReplies bool
	// versionVariable has its version.
	versionVariable string
	// isInside says that it runs in another terminal, whose variables and TERM it may pass on.
	isInside bool
	// hasGlue says that something else than the wrapper is its reader.
	hasGlue bool

	features []feature
	notices  string
	// since gives the first version that has a feature or a way to send notices, where older ones are in use.
	since map[string]int
	// shows lists the notices that it shows when the agent sends them.
	shows []string
	// reportsFocus says that it reports each loss of the focus, if the agent has asked it to.
	reportsFocus bool
	// hasNoTabs says that a pane is a whole window.
	hasNoTabs bool
	// selectTab is nil if there is no way to go to one of its tabs.
	selectTab func(Place) error
	// advice names a setting that it needs.
	advice string
}

// table lists the terminals. Where the variables of several are set, the earlier entry is the first guess.
func table() []entry {
	return []entry{
		{name: tmux, called: "tmux", term: "tmux", reply: "tmux", alwaysReplies: true, hasGlue: true},
		{name: "kitty", called: "kitty", term: "xterm-kitty", reply: "kitty", variables: []string{"KITTY_WINDOW_ID"}, alwaysReplies: true, hasGlue: true},
		{
			name: "wezterm", called: "WezTerm", term: "wezterm", program: "WezTerm", reply: "WezTerm", variables: []string{"WEZTERM_PANE"},
			alwaysReplies: true, hasGlue: true,
		},
		{
			name: "neovim", called: "Neovim", variables: []string{"NVIM"}, isInside: true, features: []feature{title}, notices: byDesktop,
			advice: "the title shows only in a status line that has b:term_title",
		},
		{name: "emacs", called: "Emacs", variables: []string{"INSIDE_EMACS"}, isInside: true, notices: byDesktop},
		{
			name: zellij, called: "Zellij", reply: "Zellij", variables: []string{"ZELLIJ"}, alwaysReplies: true, isInside: true,
			features: []feature{title, tabName}, notices: byDesktop, selectTab: selectInZellij,
		},
		{
			name: "screen", called: "GNU screen", variables: []string{"STY"}, isInside: true, features: []feature{title}, notices: byDesktop,
			advice: "the title shows only in a caption or a hardstatus line that has %h",
		},
		{
			name: "iterm2", called: "iTerm2", program: "iTerm.app", reply: "iTerm2", variables: []string{"LC_TERMINAL=iTerm2"}, alwaysReplies: true,
			features: []feature{title, sessionStatus, tabColor, programStatus}, notices: byOSC9, shows: []string{byOSC9},
			reportsFocus: true, selectTab: selectInITerm2,
			advice: "notices need Settings > Profiles > Terminal > Notification Center alerts, and the status dot needs version 3.7; " + muteAdvice,
		},
		{
			name: "ghostty", called: "Ghostty", term: "xterm-ghostty", program: "ghostty", reply: "ghostty", alwaysReplies: true,
			features: []feature{title, programStatus}, notices: byOSC777, shows: []string{byOSC9, byOSC777},
			reportsFocus: true, selectTab: selectInGhostty, advice: muteAdvice,
		},
		{
			name: vsCode, called: "VS Code", program: "vscode",
			features: []feature{title}, notices: byOSC99, shows: []string{byOSC99}, reportsFocus: true,
			advice: `if the tab shows no glyph, add "terminal.integrated.tabs.title": "${sequence}" to its settings`,
		},
		{
			name: "apple_terminal", called: "Terminal.app", program: "Apple_Terminal",
			features: []feature{title}, notices: byDesktop, selectTab: selectInAppleTerminal,
		},
		{
			name: "warp", called: "Warp", program: "WarpTerminal", reply: "Warp",
			features: []feature{title, agentStatus}, notices: byOSC777, shows: []string{byOSC9, byOSC777}, selectTab: selectInWarp,
		},
		{
			name: "alacritty", called: "Alacritty", term: "alacritty", variables: []string{"ALACRITTY_WINDOW_ID"},
			features: []feature{title, bell}, notices: byDesktop, reportsFocus: true, hasNoTabs: true,
		},
		{
			name: "foot", called: "foot", term: "foot", reply: "foot", alwaysReplies: true,
			features: []feature{title, bell}, notices: byOSC777, shows: []string{byOSC9, byOSC99, byOSC777}, reportsFocus: true, hasNoTabs: true,
			advice: "notices need notify-send, and the window turns urgent only with urgent=yes under [bell] in foot.ini",
		},
		{
			name: konsole, called: "Konsole", reply: "Konsole", variables: []string{"KONSOLE_VERSION", "KONSOLE_DBUS_SESSION"}, versionVariable: "KONSOLE_VERSION",
			features: []feature{title, tabName}, notices: byOSC777, since: map[string]int{byOSC777: 241200}, shows: []string{byOSC99, byOSC777},
			reportsFocus: true, selectTab: selectInKonsole,
		},
		{
			name: "vte", called: "GNOME Terminal, or another built on VTE", reply: "VTE", variables: []string{"VTE_VERSION"}, versionVariable: "VTE_VERSION",
			features: []feature{title, progress}, notices: byDesktop, since: map[string]int{string(progress): 8000},
			reportsFocus: true, selectTab: selectInGNOME,
		},
		{
			name: "windows_terminal", called: "Windows Terminal", variables: []string{"WT_SESSION"},
			features: []feature{title, progress}, notices: byDesktop, reportsFocus: true,
			advice: "the title shows only while suppressApplicationTitle is off",
		},
		{name: "linux", called: "the Linux console", term: "linux", notices: byBell},
		{
			name: other, called: "a terminal that aw does not know", variables: []string{"XTERM_VERSION", "TERMINAL_EMULATOR"},
			features: []feature{title}, notices: byDesktop,
		},
	}
}

// named returns the entry of a name, or a zero entry.
func named(name string) entry {
	entries := table()
	if i := slices.IndexFunc(entries, func(e entry) bool { return strings.EqualFold(e.name, name) }); i >= 0 {
		return entries[i]
	}
	return entry{}
}
