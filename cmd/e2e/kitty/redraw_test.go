package kitty

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// BenchmarkRedraw times kitty's whole tab bar, the glue included, with an agent in each of 10 and of 100 tabs.
func BenchmarkRedraw(b *testing.B) {
	const tab = "new_tab\nlaunch cat\n"
	home := termtest.NewHome(b)
	home.Write(".config/aw/config.toml", "notices.enabled = false")
	session := home.Write("session", strings.Repeat(tab, 10)+"new_os_window\n"+strings.Repeat(tab, 100))
	home.Write(".config/kitty/kitty.conf", "tab_bar_style powerline\nstartup_session "+session)
	home.InstallKittyGlue()
	kitty := home.StartKitty()
	kitten, _ := filepath.Abs("testdata/time_redraw.py")
	var few, many float64
	for b.Loop() {
		if _, err := fmt.Sscan(kitty.Remote("kitten", kitten), &few, &many); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(few, "µs/10tabs")
	b.ReportMetric(many, "µs/100tabs")
	b.ReportMetric(many/few, "ratio")
}

// BenchmarkSpinner gives the cost of the default spinner in a window with the focus, and in one without.
func BenchmarkSpinner(b *testing.B) {
	home := termtest.NewHome(b)
	home.InstallKittyGlue()
	kitty := home.StartKittyUnprobed()
	tty := kitty.TTY(kitty.Launch("--type=tab"))
	defer tty.Close()
	for b.Loop() {
		kitty.Look(1)
		b.ReportMetric(termtest.SpinnerCost(b, kitty.Cmd.Process.Pid, tty), "x-focused")
		kitty.Blur()
		b.ReportMetric(termtest.SpinnerCost(b, kitty.Cmd.Process.Pid, tty), "x-unfocused")
	}
}
