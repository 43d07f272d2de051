package plain

import (
	"strings"

	"aw/emit/internal/protocol"
)

// konsoleFormat returns the format of the tab's name. It is empty if that cannot be read, or could not be put back as it is.
func konsoleFormat(p Place) string {
	const localFormat = "int32:0"
	format, err := callDBus(p["KONSOLE_DBUS_SERVICE"], p["KONSOLE_DBUS_SESSION"], "org.kde.konsole.Session.tabTitleFormat", localFormat)
	if format = strings.TrimSpace(format); err != nil || format != protocol.Line(format, protocol.MaxLabel) {
		return ""
	}
	return format
}

// konsoleNameOf has the tab follow the title, which by default it does not. A name that the user gave it stays, behind the glyph.
func (r *Reader) konsoleNameOf(v view) string {
	switch format := r.canvas.konsoleFormat; {
	case format == "" || strings.Contains(format, "%w"):
		return ""
	case strings.Contains(format, "%"):
		return osc("30;%%w")
	default:
		return osc("30;%s %s", v.still, format)
	}
}

func selectInKonsole(p Place) error {
	session := strings.TrimPrefix(p["KONSOLE_DBUS_SESSION"], "/Sessions/")
	_, err := callDBus(p["KONSOLE_DBUS_SERVICE"], p["KONSOLE_DBUS_WINDOW"], "org.kde.konsole.Window.setCurrentSession", "int32:"+session)
	return err
}
