//go:build wezterm

package wezterm

import (
	"embed"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

const (
	dotfile    = ".wezterm.lua"
	moduleFile = ".local/share/aw/wezterm.lua"
	appendLine = "aw gen wezterm >> ~/.wezterm.lua"
	// Notices go to a file, a line for each argument.
	noticesToFile = "[notices]\ncommand = ['sh', '-c', 'printf \"%s\\n\" \"$@\" >> ~/notices', 'sh']\n"
)

// terminal is a home with a display of its own, and the WezTerm that runs there.
type terminal struct {
	*termtest.Home
	*termtest.Display
	t    testing.TB
	gui  *exec.Cmd
	stop func()
	// expectedInLog matches what a test provokes on purpose.
	expectedInLog string
}

// newTerminal starts no WezTerm yet.
func newTerminal(t testing.TB) *terminal {
	w := &terminal{Home: termtest.NewHome(t), t: t}
	w.Write("probe/wakes", "")
	w.Write(".config/aw/config.toml", noticesToFile)
	w.Env = append(w.Env, "DBUS_SESSION_BUS_ADDRESS=unix:path="+w.Path("bus"))
	w.Display = w.StartDisplay()
	return w
}

// start runs WezTerm on the plain config with more lines of Lua, set up by the usual command.
func start(t *testing.T, lua ...string) *terminal {
	w := newTerminal(t)
	w.Write(dotfile, plainConfig(t, lua...))
	w.setUp(appendLine)
	w.launch("start")
	return w
}

func startWithPicker(t *testing.T, lua ...string) *terminal {
	w := newTerminal(t)
	w.Write(".config/aw/config.toml", "deck.picker = true\n"+noticesToFile)
	w.Write(dotfile, plainConfig(t, lua...))
	w.setUp(appendLine)
	w.launch("start")
	return w
}

//go:embed testdata
var fixtures embed.FS

func fixture(t testing.TB, name string) string {
	text, err := fixtures.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func plainConfig(t testing.TB, lua ...string) string {
	return strings.Replace(fixture(t, "plain.lua"), "-- MORE", strings.Join(lua, "\n"), 1)
}

// setUp runs a command that writes the module, and puts the probe after the header, by which aw knows its file.
func (w *terminal) setUp(line string) {
	w.t.Helper()
	w.must("sh", "-c", line)
	header, code, _ := strings.Cut(w.Read(moduleFile), "\n\n")
	w.Write(moduleFile, header+"\n"+fixture(w.t, "probe.lua")+code)
}

func (w *terminal) must(argv ...string) string {
	w.t.Helper()
	result := w.Run(argv...)
	if result.Code != 0 {
		w.t.Fatalf("%q: %+v", argv, result)
	}
	return strings.TrimSpace(result.Stdout)
}

// background runs a program until the test ends or the returned function is called.
func (w *terminal) background(cmd *exec.Cmd) func() {
	w.t.Helper()
	if err := cmd.Start(); err != nil {
		w.t.Fatal(err)
	}
	stop := func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	}
	w.t.Cleanup(stop)
	return stop
}

func (w *terminal) logTo(name string) *os.File {
	file, err := os.OpenFile(w.Path(name), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { file.Close() })
	return file
}

// launch returns once the window is up and has the focus. The test fails if the log then gains an error of Lua's.
func (w *terminal) launch(verb ...string) {
	w.t.Helper()
	quiet := []string{"wezterm", "--config", "check_for_updates=false", "--config", "animation_fps=1"}
	w.gui = w.Command(append(quiet, verb...)...)
	w.gui.Stderr = w.logTo("log")
	w.stop = w.background(w.gui)
	w.t.Cleanup(w.checkLog)
	w.Env = append(w.Env, "WEZTERM_UNIX_SOCKET="+w.Path(fmt.Sprint("wezterm/gui-sock-", w.gui.Process.Pid)))
	w.poll(func() (any, bool) { return w.Read("log"), len(w.windows()) > 0 && len(w.list()) > 0 })
	w.Focus(w.windows()[0])
}

func (w *terminal) checkLog() {
	ours := regexp.MustCompile(`(?i)lua|aw:|format-tab-title|while processing|panic|configuration error`)
	for line := range strings.Lines(w.Read("log")) {
		if ours.MatchString(line) && (w.expectedInLog == "" || !strings.Contains(line, w.expectedInLog)) {
			w.t.Fatalf("WezTerm's log has an error:\n%.3000s", w.Read("log"))
		}
	}
}

// poll waits until check holds, and shows what it last saw if that never happens.
func (w *terminal) poll(check func() (saw any, ok bool)) {
	w.t.Helper()
	termtest.Poll(w.t, func() error {
		if saw, ok := check(); !ok {
			return fmt.Errorf("still %#v", saw)
		}
		return nil
	})
}

func (w *terminal) waitForFile(name, text string) {
	w.t.Helper()
	w.poll(func() (any, bool) { return w.Read(name), strings.Contains(w.Read(name), text) })
}

func (w *terminal) windows() []string {
	return strings.Fields(w.Run("xdotool", "search", "--onlyvisible", "--class", "wezterm").Stdout)
}

// reload changes the config, and waits for WezTerm to have read it.
func (w *terminal) reload(config string) {
	w.t.Helper()
	before := w.Read("probe/reloads")
	w.Write(dotfile, config)
	w.waitForFile("probe/reloads", before+".")
}
