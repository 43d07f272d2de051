package tmux

import (
	"regexp"
	"strings"
)

// These are what is added to a window format: in front of a plain one, and inside one that has a background of its own.
const (
	glyphInFront = "#{E:@aw_tab}"
	glyphInside  = "#{E:@aw_inset}"
)

// orLabel begins a condition that draws an agent's label in place of the window's name, which follows it.
const orLabel = "#{?#{E:@aw_label},#{E:@aw_label},"

// windowName matches the ways in which a format draws the window's name.
const windowName = `#(?:W|\{(?:=[^:}]*:)?window_name\})`

// placeGlyphs adds the glyph to the global window formats, or takes it out, as the options say.
// It uses set-window-option, after which tmux does not run the hook that calls this.
func (s *Server) placeGlyphs() error {
	formats := []string{"window-status-format", "window-status-current-format"}
	values, err := s.show("w", formats[0], formats[1], "@aw_made_"+formats[0], "@aw_made_"+formats[1])
	if err != nil {
		return err
	}
	stored, err := s.show("", "@aw_options")
	if err != nil {
		return err
	}
	o := decode[options](stored[0])
	var commands script
	var both string
	for i, name := range formats {
		current, made := values[i], values[i+len(formats)]
		if strings.ContainsAny(current, "\\\n") {
			// tmux may have printed this with escapes, so only tmux itself can copy it.
			if o.InFormats && !strings.Contains(current, "@aw_") {
				commands.add("set-window-option", "-gF", name, "#"+glyphInFront+"#{"+name+"}")
			}
			continue
		}
		own := withoutGlyph(current, made)
		next := own
		var change script
		// A format that places something of aw's itself is left alone.
		if o.InFormats && !strings.Contains(own, "@aw_") {
			next = withLabel(withGlyph(own))
			change.add("set-window-option", "-g", "@aw_made_"+name, next)
		} else {
			change.add("set-window-option", "-gqu", "@aw_made_"+name)
		}
		change.add("set-window-option", "-g", "--", name, next)
		if next != current {
			commands.add("set-window-option", "-g", "--", "@aw_read", current)
			commands.add("if-shell", "-F", s.isAsRead(name), change.String())
		}
		both += next
	}
	commands.add("set-window-option", "-g", "@aw_formats", both)
	_, err = s.runScript(&commands)
	return err
}

// isAsRead is a condition that holds while a format equals @aw_read. A theme that runs in the background may have
// set it since it was read, and must not be undone. A window's own format hides the global one from any condition.
func (s *Server) isAsRead(name string) string {
	if own, _ := s.Run("show-options", "-wq", name); own != "" {
		return "1"
	}
	return "#{==:#{" + name + "},#{@aw_read}}"
}

// withoutGlyph gives a format as the user or a theme wrote it. made is what withGlyph made last, to which a theme may have appended.
func withoutGlyph(format, made string) string {
	if made != "" && strings.HasPrefix(format, made) {
		format = strings.TrimPrefix(format, glyphInFront)
	}
	format = regexp.MustCompile(regexp.QuoteMeta(orLabel)+"("+windowName+`)\}`).ReplaceAllString(format, "$1")
	return strings.ReplaceAll(format, glyphInside, "")
}

// withLabel lets a label stand for the window's name, which stays as it is.
func withLabel(format string) string {
	name := regexp.MustCompile("^" + windowName)
	at := findDrawn(format, name)
	if at < 0 {
		return format
	}
	end := at + len(name.FindString(format[at:]))
	return format[:at] + orLabel + format[at:end] + "}" + format[end:]
}

// withGlyph puts the glyph before the window's number or name if that stands on a background of its own, such as
// a pill. In front of such a format it would float between two windows.
func withGlyph(format string) string {
	at := numberOrName(format)
	before := strings.ReplaceAll(format[:at], "bg=default", "")
	if strings.Contains(before, "bg=") || strings.Contains(before, "reverse") {
		return format[:at] + glyphInside + format[at:]
	}
	return glyphInFront + format
}

// numberOrName returns where a format first draws the window's number or name. It is 0 if there is no such place.
func numberOrName(format string) int {
	return max(0, findDrawn(format, regexp.MustCompile(`^#([IWT]|\{(=[^:]*:)?(window_index|window_name|pane_title)\})`)))
}

// findDrawn returns where a format first has something, outside any condition, style or shell command, or -1.
func findDrawn(format string, wanted *regexp.Regexp) int {
	var closers []byte
	for i := 0; i < len(format); i++ {
		switch {
		case len(closers) > 0 && format[i] == closers[len(closers)-1]:
			closers = closers[:len(closers)-1]
		case format[i] != '#' || i+1 == len(format):
		case len(closers) == 0 && wanted.MatchString(format[i:]):
			return i
		default:
			// What follows a # either opens a bracket or is escaped.
			i++
			if kind := strings.IndexByte("{[(", format[i]); kind >= 0 {
				closers = append(closers, "}])"[kind])
			}
		}
	}
	return -1
}
