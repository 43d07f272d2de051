package plain

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"aw/emit/internal/protocol"
)

// commandLimit is how long a terminal's or the desktop's own command may take.
const commandLimit = 3 * time.Second

// Place says where an agent is. It has the variables that name its pane, and what its reader knows.
type Place map[string]string

const (
	placeTerminal = "aw_terminal"
	placeTitle    = "aw_title"
	placeTag      = "aw_tag"
	placeRemote   = "aw_remote"
	// placeFocus is focusIn, focusOut, or empty if the reader cannot tell.
	placeFocus        = "aw_focus"
	focusIn, focusOut = "in", "out"
)

func placeVariables() []string {
	return []string{
		"ITERM_SESSION_ID", "GHOSTTY_SURFACE_ID", "WARP_FOCUS_URL", "GNOME_TERMINAL_SCREEN", "GNOME_TERMINAL_SERVICE",
		"KONSOLE_DBUS_SERVICE", "KONSOLE_DBUS_SESSION", "KONSOLE_DBUS_WINDOW", "ZELLIJ_SESSION_NAME", "ZELLIJ_PANE_ID",
	}
}

var errNoWay = errors.New("its terminal offers no way to select a tab")

// IsKnown says that the agent's wrapper is its reader. If not, the other methods have nothing to tell.
func (p Place) IsKnown() bool { return p[placeTerminal] != "" }

// Tag is text that the pane's title has for a moment after a request for the focus. It may be empty.
func (p Place) Tag() string { return p[placeTag] }

// Focus says whether the pane has the focus, if its terminal reports that.
func (p Place) Focus() (has, isKnown bool) { return p[placeFocus] == focusIn, p[placeFocus] != "" }

// IsWindow says that the pane is a whole window.
func (p Place) IsWindow() bool { return named(p[placeTerminal]).hasNoTabs }

// IsZellij says that the pane is one of Zellij's, whose window is another terminal's.
func (p Place) IsZellij() bool { return p[placeTerminal] == zellij }

// String tells the user where to look.
func (p Place) String() string {
	where := "in " + named(p[placeTerminal]).called
	if p[placeTerminal] == zellij && p["ZELLIJ_SESSION_NAME"] != "" {
		where += "'s session " + protocol.Line(p["ZELLIJ_SESSION_NAME"], protocol.MaxLabel)
	}
	if p[placeRemote] != "" {
		where += ", across ssh"
	}
	if p[placeTitle] != "" {
		where += fmt.Sprintf(", under the title %q", p[placeTitle])
	}
	return where
}

// SelectTab asks the terminal to show the pane. isInFront says that its way also brings the window to the front.
func (p Place) SelectTab() (isInFront bool, err error) {
	e := named(p[placeTerminal])
	if e.selectTab == nil || p[placeRemote] != "" && !e.isInside {
		return false, errNoWay
	}
	err = e.selectTab(p)
	return err == nil && runtime.GOOS == "darwin" && !e.isInside, err
}

//go:embed ghostty.applescript
var ghosttyScript string

//go:embed terminal.applescript
var appleTerminalScript string

func selectInITerm2(p Place) error {
	if p["ITERM_SESSION_ID"] == "" {
		return errNoWay
	}
	return openURL("iterm2:reveal?" + url.Values{"sessionid": {p["ITERM_SESSION_ID"]}}.Encode())
}

func selectInWarp(p Place) error {
	if !strings.HasPrefix(p["WARP_FOCUS_URL"], "warp") {
		return errNoWay
	}
	return openURL(p["WARP_FOCUS_URL"])
}

func selectInAppleTerminal(p Place) error { return runAppleScript(appleTerminalScript, p.Tag()) }

func selectInGhostty(p Place) error {
	if runtime.GOOS == "darwin" {
		return runAppleScript(ghosttyScript, p.Tag())
	}
	var id uint64
	if _, err := fmt.Sscanf(p["GHOSTTY_SURFACE_ID"], "0x%x", &id); err != nil {
		return errNoWay
	}
	return callGDBus("com.mitchellh.ghostty", "/com/mitchellh/ghostty", "org.gtk.Actions.Activate", "present-surface", fmt.Sprintf("[<uint64 %d>]", id), "{}")
}

func selectInGNOME(p Place) error {
	_, id, found := strings.Cut(p["GNOME_TERMINAL_SCREEN"], "/screen/")
	if !found || p["GNOME_TERMINAL_SERVICE"] == "" {
		return errNoWay
	}
	return callGDBus(p["GNOME_TERMINAL_SERVICE"], "/org/gnome/Terminal/SearchProvider", "org.gnome.Shell.SearchProvider2.ActivateResult",
		"'"+strings.ReplaceAll(id, "_", "-")+"'", "[]", "0")
}

func runAppleScript(script, tag string) error {
	if tag == "" {
		return errors.New("its tab is found by its title, which aw does not set there")
	}
	_, err := run("osascript", "-e", script, tag)
	return err
}

func openURL(address string) error {
	opener := "xdg-open"
	if runtime.GOOS == "darwin" {
		opener = "open"
	}
	_, err := run(opener, address)
	return err
}

// callGDBus is for terminals that are built on GLib, which brings gdbus.
func callGDBus(service, object, method string, args ...string) error {
	_, err := run(append([]string{"gdbus", "call", "--session", "--dest=" + service, "--object-path=" + object, "--method=" + method, "--"}, args...)...)
	return err
}

// callDBus prints a text as it is.
func callDBus(service, object, method, arg string) (string, error) {
	if service == "" || !strings.HasPrefix(object, "/") {
		return "", errNoWay
	}
	return run("dbus-send", "--session", "--print-reply=literal", "--dest="+service, object, method, arg)
}

// run returns what a command prints. The command is kept away from the terminal and its signals.
func run(argv ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandLimit)
	defer cancel()
	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Stderr, cmd.WaitDelay, cmd.SysProcAttr = &complaint, time.Second, &syscall.SysProcAttr{Setsid: true}
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %s", argv[0], protocol.Line(complaint.String()+" "+err.Error(), maxText))
	}
	return string(out), nil
}
