package control

import "os"

// Place holds the environment variables that say which pane a process runs in, and how to reach that pane's terminal.
type Place map[string]string

// Here returns the place of this process.
func Here() Place {
	place := Place{}
	for _, name := range []string{
		"TMUX", "TMUX_PANE", "KITTY_PID", "KITTY_WINDOW_ID", "KITTY_LISTEN_ON", "WEZTERM_PANE", "WEZTERM_UNIX_SOCKET",
		"ZELLIJ_SESSION_NAME", "ZELLIJ_PANE_ID", "STY", "WINDOWID",
	} {
		if value := os.Getenv(name); value != "" {
			place[name] = value
		}
	}
	return place
}

// Within says that a process which has this place may be in the pane of outer. A variable that it lacks
// proves nothing, because agents strip the environment of what they run.
func (p Place) Within(outer Place) bool {
	for name, value := range p {
		if outer[name] != value {
			return false
		}
	}
	return true
}
