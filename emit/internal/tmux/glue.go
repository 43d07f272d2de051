package tmux

import (
	"errors"
	"regexp"
	"strings"
)

// options are those of aw's config file that the glue hands over in @aw_options. gen/tmux.go writes them.
type options struct {
	// InFormats says that the glyph is to be added to the user's window formats.
	InFormats    bool              `json:"in_formats"`
	MaxChips     int               `json:"max_chips"`
	CommandWidth int               `json:"command_width"`
	Labels       map[string]string `json:"labels"`
	Keys         []binding         `json:"keys"`
	// DockWidth is 0 if there is no key for the dock.
	DockWidth int `json:"dock_width"`
	// SeenScope is "pane" or "tab".
	SeenScope string `json:"seen_scope"`
}

// load does what the glue cannot say in tmux's own commands: it draws the windows anew, and adds to the
// user's keys and formats. It undoes what earlier options had it add.
func (s *Server) load() error {
	var o *options
	s.openInbox()
	s.isLoading = true
	err := s.change(func(u *update) { o = u.view.options })
	if o == nil {
		return err
	}
	return errors.Join(err, s.placeGlyphs(), s.dressTree(o.InFormats), s.bindKeys(o.Keys), s.reloadDock())
}

// unload takes out of a server what the glue has put in. What producers need to reach the terminal's tab stays.
func (s *Server) unload() error {
	hooks, err := s.Run("show-hooks", "-g", ";", "show-hooks", "-gw")
	if err != nil {
		return err
	}
	var commands script
	for _, hook := range regexp.MustCompile(`(?m)^[\w-]+\[1338\]`).FindAllString(hooks, -1) {
		commands.add("set-hook", "-gu", hook)
	}
	for _, name := range []string{"options", "digest", "seen_delay", "tab", "inset", "glyph", "chips", "pane_glyph", "session_glyph"} {
		commands.add("set-option", "-gqu", "@aw_"+name)
	}
	if _, err := s.runScript(&commands); err != nil {
		return err
	}
	return errors.Join(s.placeGlyphs(), s.dressTree(false), s.bindKeys(nil), s.reloadDock())
}

// show returns the values of global options in one call. Those of windows take the flag -w.
func (s *Server) show(flags string, names ...string) ([]string, error) {
	const end = "end-of-aw-value"
	var args []string
	for _, name := range names {
		args = append(args, "show-options", "-gqv"+flags, name, ";", "display-message", "-p", end, ";")
	}
	out, err := s.Run(args...)
	values := strings.Split(out, end+"\n")
	if err == nil && len(values) != len(names)+1 {
		err = errors.New("tmux: its options cannot be read")
	}
	for i := range values {
		values[i] = strings.TrimSuffix(values[i], "\n")
	}
	return values, err
}
