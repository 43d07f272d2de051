package focus

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// window is a window of the desktop.
type window struct {
	// pid is 0 where the desktop was not asked for it.
	pid       int
	title     string
	isFocused bool
	focus     func() error
}

var errNoDesktop = errors.New("aw can raise a window only in sway, Hyprland and X11")

// desktopWindows lists the windows, or at least those whose title holds a text. Each desktop has a function of its own.
func desktopWindows(inTitle string) ([]window, error) {
	switch {
	case os.Getenv("SWAYSOCK") != "":
		return windowsInSway()
	case os.Getenv("HYPRLAND_INSTANCE_SIGNATURE") != "":
		return windowsInHyprland()
	case os.Getenv("DISPLAY") != "":
		return windowsInX11(inTitle)
	}
	return nil, errNoDesktop
}

func windowsInSway() (windows []window, err error) {
	nodes, err := allSwayWindows()
	for _, n := range nodes {
		windows = append(windows, window{n.PID, n.Name, n.Focused, n.focus})
	}
	return windows, err
}

func windowsInHyprland() (windows []window, err error) {
	var clients []struct {
		Address, Title string
		PID            int
	}
	var active struct{ Address string }
	for command, into := range map[string]any{"clients": &clients, "activewindow": &active} {
		out, err := run([]string{"hyprctl", "-j", command}, nil)
		if err == nil {
			err = json.Unmarshal(out, into)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, c := range clients {
		windows = append(windows, window{c.PID, c.Title, c.Address == active.Address, func() error { return focusInHyprland(c.Address) }})
	}
	return windows, nil
}

// focusInHyprland tries both languages of its dispatchers: a Hyprland whose config is in Lua takes only Lua.
func focusInHyprland(address string) error {
	out, err := run([]string{"hyprctl", "dispatch", "focuswindow", "address:" + address}, nil)
	if err != nil || strings.TrimSpace(string(out)) != "ok" {
		_, err = run([]string{"hyprctl", "dispatch", "hl.dsp.focus({ window = " + strconv.Quote("address:"+address) + " })"}, nil)
	}
	return err
}

func windowsInX11(inTitle string) (windows []window, err error) {
	if _, err := exec.LookPath("xdotool"); err != nil {
		return nil, errors.New("to raise a window in X11, install xdotool")
	}
	if inTitle == "" {
		return nil, nil
	}
	xdotool := func(args ...string) (string, error) {
		out, err := run(append([]string{"xdotool"}, args...), nil)
		return string(out), err
	}
	found, _ := xdotool("search", "--name", regexp.QuoteMeta(inTitle)) // It fails if it finds none.
	focused, _ := xdotool("getwindowfocus")
	for id := range strings.FieldsSeq(found) {
		windows = append(windows, window{0, inTitle, id == strings.TrimSpace(focused), func() error {
			_, err := xdotool("windowactivate", id)
			if err != nil { // There is no window manager.
				_, err = xdotool("windowraise", id, "windowfocus", id)
			}
			return err
		}})
	}
	return windows, nil
}
