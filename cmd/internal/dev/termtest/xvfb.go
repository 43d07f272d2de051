package termtest

import (
	"bufio"
	"os"
	"strings"
	"syscall"
)

// Display is a private X server with no window manager: a window has the focus only once it is given it.
type Display struct {
	home *Home
}

// StartDisplay runs Xvfb until the test ends, and puts DISPLAY into the home's environment.
func (h *Home) StartDisplay() *Display {
	h.t.Helper()
	Need(h.t, "xdotool")
	server := h.Command(Need(h.t, "Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
	ready, err := server.StdoutPipe()
	if err != nil {
		h.t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err != nil {
		h.t.Fatalf("Xvfb did not start: %v", err)
	}
	h.Env = append(h.Env, "DISPLAY=:"+strings.TrimSpace(number), "LIBGL_ALWAYS_SOFTWARE=1", "LP_NUM_THREADS=1")
	return &Display{h}
}

// Xdotool runs a command that must succeed, and returns what it printed.
func (d *Display) Xdotool(args ...string) string {
	d.home.t.Helper()
	result := d.home.Run(append([]string{"xdotool"}, args...)...)
	if result.Code != 0 {
		d.home.t.Fatalf("xdotool %q: %s", args, result.Stderr)
	}
	return strings.TrimSpace(result.Stdout)
}

// Focus gives the keyboard to an X window.
func (d *Display) Focus(window string) {
	d.home.t.Helper()
	Poll(d.home.t, func() error { return d.home.Command("xdotool", "windowfocus", window).Run() })
}

// Blur takes the keyboard from all windows, as another program would.
func (d *Display) Blur() {
	d.home.t.Helper()
	d.Xdotool("mousemove", "1279", "799")
	root, _, _ := strings.Cut(d.Xdotool("search", "--maxdepth", "0", "--name", ""), "\n")
	d.Focus(root)
}

// Press sends keys by xdotool's names, such as "ctrl+alt+y" or "Return".
func (d *Display) Press(keys ...string) {
	d.home.t.Helper()
	d.Xdotool(append([]string{"key"}, keys...)...)
}

// Screenshot saves the screen as NAME.png, if AW_TEST_SCREENSHOTS names a folder. It needs ImageMagick.
func (d *Display) Screenshot(name string) {
	d.home.t.Helper()
	if dir := os.Getenv("AW_TEST_SCREENSHOTS"); dir != "" {
		if result := d.home.Run("import", "-window", "root", dir+"/"+name+".png"); result.Code != 0 {
			d.home.t.Fatal(result.Stderr)
		}
	}
}
