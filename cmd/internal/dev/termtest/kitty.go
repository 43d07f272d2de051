package termtest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"

	"aw/emit"
)

// What a test needs of kitty.conf. The user's lines come after these.
const kittyConfig = `update_check_interval 0
allow_remote_control socket-only
shell sh
shell_integration disabled
cursor_blink_interval 0
confirm_os_window_close 0
remember_window_size no
initial_window_width 1000
initial_window_height 260
tab_bar_min_tabs 1
tab_bar_style separator
tab_separator " | "
`

// Kitty is a real kitty on a display of its own. Its first pane has the id 1 and the focus.
type Kitty struct {
	*Display
	Cmd *exec.Cmd
}

// KittyBar is a tab bar as it was last drawn, how often it has been, and its text each time.
type KittyBar struct {
	Text, ANSI string
	Draws      int
	History    []string
}

// InstallKittyGlue does what the top of `aw gen kitty` says, with the options of the home's config.toml.
func (h *Home) InstallKittyGlue() {
	h.t.Helper()
	glue := h.Run("aw", "gen", "kitty")
	if glue.Code != 0 || glue.Stderr != "" {
		h.t.Fatalf("aw gen kitty: %+v", glue)
	}
	h.Write(".config/kitty/aw.py", glue.Stdout)
	h.Write(".config/kitty/kitty.conf", h.Read(".config/kitty/kitty.conf")+"\nwatcher aw.py\n")
}

// WriteScript makes a command line that is too long to type into a script, and returns its path.
func (h *Home) WriteScript(name string, argv []string) string {
	h.t.Helper()
	script := "#!/bin/sh\nexec"
	for _, word := range argv {
		script += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return h.Write(name, script+"\n")
}

// StartKitty runs kitty with the home's kitty.conf until the test ends, which fails if Python has complained.
func (h *Home) StartKitty() *Kitty {
	h.t.Helper()
	return h.startKitty("watcher " + filepath.Join(Root(), "cmd/internal/dev/termtest/testdata/kitty_probe.py"))
}

// StartKittyUnprobed is StartKitty without the watcher behind Bar, whose work would spoil a measurement.
func (h *Home) StartKittyUnprobed() *Kitty {
	h.t.Helper()
	return h.startKitty("")
}

func (h *Home) startKitty(probe string) *Kitty {
	h.t.Helper()
	NeedLinux(h.t, "/proc")
	var major, minor int
	if _, _ = fmt.Sscanf(h.Run(Need(h.t, "kitty"), "--version").Stdout, "kitty %d.%d", &major, &minor); major == 0 && minor < 31 {
		Missing(h.t, "kitty 0.31 or later")
	}
	base, own := h.Write("kitty-base.conf", kittyConfig+probe), h.Write(".config/kitty/kitty.conf", h.Read(".config/kitty/kitty.conf"))
	k := &Kitty{Display: h.StartDisplay()}
	k.Cmd = h.Command("kitty", "--config", base, "--config", own, "--listen-on", "unix:"+h.Path("kitty.sock"))
	log, err := os.Create(h.Path("kitty.log"))
	if err != nil {
		h.t.Fatal(err)
	}
	defer log.Close()
	k.Cmd.Stdout, k.Cmd.Stderr = log, log
	if err := k.Cmd.Start(); err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(k.Stop)
	Poll(h.t, func() error {
		if _, err := os.Stat(h.Path("kitty.sock")); err != nil || probe != "" && k.Bar(1).Draws == 0 {
			return fmt.Errorf("kitty has drawn no tab bar: %s", h.Read("kitty.log"))
		}
		return nil
	})
	k.Look(1)
	return k
}

// Stop kills kitty.
func (k *Kitty) Stop() {
	k.home.t.Helper()
	_ = k.Cmd.Process.Kill()
	_ = k.Cmd.Wait()
	_ = os.Remove(k.home.Path("kitty.sock"))
	_ = os.Remove(k.home.Path("bar-1.json"))
	if log := k.home.Read("kitty.log"); regexp.MustCompile(`Traceback|aw: |Invalid tab title|draw tab function`).MatchString(log) {
		k.home.t.Errorf("kitty's log:\n%s", log)
	}
}

// Remote runs a `kitten @` command that must succeed, and returns what it printed.
func (k *Kitty) Remote(args ...string) string {
	k.home.t.Helper()
	result := k.home.Run(append([]string{"kitten", "@", "--to", "unix:" + k.home.Path("kitty.sock")}, args...)...)
	if result.Code != 0 {
		k.home.t.Fatalf("kitten @ %q: %s", args, result.Stderr)
	}
	return strings.TrimSpace(result.Stdout)
}

// Launch opens a pane without going to it, and returns its id. The arguments are those of kitty's launch.
func (k *Kitty) Launch(args ...string) int {
	k.home.t.Helper()
	id, _ := strconv.Atoi(k.Remote(append([]string{"launch", "--keep-focus"}, args...)...))
	return id
}

// NewTab opens a background tab with a title, which runs sh unless a command is given, and returns its pane.
func (k *Kitty) NewTab(title string, argv ...string) int {
	k.home.t.Helper()
	return k.Launch(append([]string{"--type=tab", "--tab-title=" + title}, argv...)...)
}

// KittyPane is one of kitty's windows.
type KittyPane struct {
	ID, PID int
	Title   string
	// Focused says that it gets the keys.
	Focused bool
	xWindow int
}

// Panes lists the panes of all tabs and OS windows.
func (k *Kitty) Panes() []KittyPane {
	k.home.t.Helper()
	var osWindows []struct {
		Focused bool `json:"is_focused"`
		XWindow int  `json:"platform_window_id"`
		Tabs    []struct {
			Active  bool `json:"is_active"`
			Windows []struct {
				KittyPane
				Active bool `json:"is_active"`
			}
		}
	}
	if err := json.Unmarshal([]byte(k.Remote("ls")), &osWindows); err != nil {
		k.home.t.Fatal(err)
	}
	var panes []KittyPane
	for _, osWindow := range osWindows {
		for _, tab := range osWindow.Tabs {
			for _, window := range tab.Windows {
				window.Focused, window.xWindow = osWindow.Focused && tab.Active && window.Active, osWindow.XWindow
				panes = append(panes, window.KittyPane)
			}
		}
	}
	return panes
}

// Pane finds a pane by its id.
func (k *Kitty) Pane(id int) KittyPane {
	k.home.t.Helper()
	for _, pane := range k.Panes() {
		if pane.ID == id {
			return pane
		}
	}
	k.home.t.Fatalf("kitty has no pane %d", id)
	return KittyPane{}
}

// Look goes to a pane, and gives its OS window the keyboard.
func (k *Kitty) Look(id int) {
	k.home.t.Helper()
	k.Remote("focus-window", "--match", fmt.Sprint("id:", id))
	k.Focus(strconv.Itoa(k.Pane(id).xWindow))
	k.WaitForFocus(id)
}

// WaitForFocus polls until a pane gets the keys.
func (k *Kitty) WaitForFocus(id int) {
	k.home.t.Helper()
	Poll(k.home.t, func() error {
		if !k.Pane(id).Focused {
			return fmt.Errorf("pane %d has no focus: %+v", id, k.Panes())
		}
		return nil
	})
}

// Type sends text to a pane's program.
func (k *Kitty) Type(id int, text string) {
	k.home.t.Helper()
	k.Remote("send-text", "--match", fmt.Sprint("id:", id), "--", strings.ReplaceAll(text, `\`, `\\`))
}

// Print writes to a pane's terminal, as its own program would.
func (k *Kitty) Print(id int, text string) {
	k.home.t.Helper()
	tty := k.TTY(id)
	defer tty.Close()
	if _, err := tty.WriteString(text); err != nil {
		k.home.t.Fatal(err)
	}
}

// TTY opens a pane's terminal for writing.
func (k *Kitty) TTY(id int) *os.File {
	k.home.t.Helper()
	tty, err := os.OpenFile(fmt.Sprintf("/proc/%d/fd/1", k.Pane(id).PID), os.O_WRONLY|syscall.O_NOCTTY, 0)
	if err != nil {
		k.home.t.Fatal(err)
	}
	return tty
}

// Set writes variables, given as name and value in turn.
func (k *Kitty) Set(id int, namesAndValues ...string) {
	k.home.t.Helper()
	var text strings.Builder
	for i := 0; i < len(namesAndValues); i += 2 {
		fmt.Fprintf(&text, "\x1b]1337;SetUserVar=%s=%s\a", namesAndValues[i], base64.StdEncoding.EncodeToString([]byte(namesAndValues[i+1])))
	}
	k.Print(id, text.String())
}

// Announce sets aw_info and aw_state.
func (k *Kitty) Announce(id int, info emit.Info) {
	k.home.t.Helper()
	detail, _ := json.Marshal(info)
	k.Set(id, "aw_info", string(detail), "aw_state", string(info.State))
}

// Bar reads the tab bar of an OS window, counted from 1, without waking kitty.
func (k *Kitty) Bar(osWindow int) KittyBar {
	var bar KittyBar
	_ = json.Unmarshal([]byte(k.home.Read(fmt.Sprintf("bar-%d.json", osWindow))), &bar)
	return bar
}

// WaitForBar polls until the first OS window's bar holds the text, in which ⠋ stands for any frame of the spinner
// and ○ for the larger circle that the glue uses in kitty.
func (k *Kitty) WaitForBar(text string) {
	k.home.t.Helper()
	pattern := regexp.MustCompile(strings.NewReplacer("⠋", "[⠀-⣿]", "○", "◯").Replace(regexp.QuoteMeta(text)))
	Poll(k.home.t, func() error {
		if bar := k.Bar(1).Text; !pattern.MatchString(bar) {
			return fmt.Errorf("the tab bar is %q; want %q in it", bar, text)
		}
		return nil
	})
}

// WaitForText polls until a pane's screen holds the text, and returns the screen. Id 0 is the active pane.
func (k *Kitty) WaitForText(id int, text string) (screen string) {
	k.home.t.Helper()
	args := []string{"get-text"}
	if id != 0 {
		args = append(args, "--match", fmt.Sprint("id:", id))
	}
	Poll(k.home.t, func() error {
		if screen = k.Remote(args...); !strings.Contains(screen, text) {
			return fmt.Errorf("no %q on the screen:\n%s", text, screen)
		}
		return nil
	})
	return screen
}
