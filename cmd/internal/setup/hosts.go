package setup

// Host is a terminal or a multiplexer: a program that draws the states.
type Host struct {
	Target
	// Title is the name as its makers write it.
	Title string
	// Oldest is the first version that the glue works in.
	Oldest string
	// PaneVariable is set in each pane of a terminal. A multiplexer has none here.
	PaneVariable string
	// Focus, if set, gives the host's own command for going to a pane, from the variables of that pane.
	// env is to be added to the command's environment. argv is nil if the pane is not the host's.
	Focus func(place map[string]string) (argv, env []string)
}

// Hosts is the table of hosts. Each entry has a file of its own, and its glue has a folder in templates.
func Hosts() []Host {
	return []Host{wezTerm(), kitty(), tmux()}
}
