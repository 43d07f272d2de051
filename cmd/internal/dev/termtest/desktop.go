package termtest

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
)

// This session bus starts no service by itself.
const busConfig = `<busconfig>
  <type>session</type>
  <listen>unix:tmpdir=/tmp</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>
`

// Desktop is a private session bus, on which dunst shows banners.
type Desktop struct {
	home *Home
}

// StartBus runs the bus until the test ends, and puts its address into the home's environment.
func (h *Home) StartBus() *Desktop {
	h.t.Helper()
	d, address := &Desktop{h}, "unix:path="+h.Path("bus")
	h.Env = append(h.Env, "DBUS_SESSION_BUS_ADDRESS="+address)
	d.serve("org.freedesktop.DBus", h.Command(Need(h.t, "dbus-daemon"), "--nofork", "--config-file", h.Write("bus.conf", busConfig), "--address", address))
	return d
}

// StartDunst needs a display. A banner then stays until it is closed.
func (d *Desktop) StartDunst() {
	h := d.home
	h.t.Helper()
	config := h.Write("dunstrc", "[global]\nmarkup = full\norigin = bottom-right\n[urgency_normal]\ntimeout = 0\n")
	dunst := h.Command(Need(h.t, "dunst"), "-print", "-config", config)
	log, err := os.Create(h.Path("dunst.log"))
	if err != nil {
		h.t.Fatal(err)
	}
	defer log.Close()
	dunst.Stdout = log
	d.serve("org.freedesktop.Notifications", dunst)
}

func (d *Desktop) serve(name string, server *exec.Cmd) {
	h := d.home
	h.t.Helper()
	if err := server.Start(); err != nil {
		h.t.Fatal(err)
	}
	h.t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM)
		_ = server.Wait()
	})
	Poll(h.t, func() error {
		return h.Command("dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/", "org.freedesktop.DBus.GetNameOwner", "string:"+name).Run()
	})
}

// Log is what dunst has printed of each banner, in lines such as "summary: 'claude failed'" and "urgency: NORMAL".
func (d *Desktop) Log() string { return d.home.Read("dunst.log") }

// WaitFor polls until the log holds the text.
func (d *Desktop) WaitFor(text string) {
	d.home.t.Helper()
	Poll(d.home.t, func() error {
		if !strings.Contains(d.Log(), text) {
			return fmt.Errorf("no %q on the desktop:\n%s", text, d.Log())
		}
		return nil
	})
}

// WaitForBanners polls until so many are on the screen.
func (d *Desktop) WaitForBanners(count int) {
	d.home.t.Helper()
	Poll(d.home.t, func() error {
		if got := d.home.Run("dunstctl", "count", "displayed"); strings.TrimSpace(got.Stdout) != strconv.Itoa(count) {
			return fmt.Errorf("dunstctl counts %+v; want %d banners:\n%s", got, count, d.Log())
		}
		return nil
	})
}

// Click does what a click on the only banner does.
func (d *Desktop) Click() {
	d.home.t.Helper()
	d.WaitForBanners(1)
	for _, verb := range []string{"action", "close"} {
		if result := d.home.Run("dunstctl", verb); result.Code != 0 {
			d.home.t.Fatalf("dunstctl %s: %+v", verb, result)
		}
	}
}
