package tmux

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// open starts aw top in a window.
func (d *dock) open(w *dockWindow) {
	out, _ := d.Run(slices.Concat([]string{"split-window"}, d.placeIn(w),
		[]string{"-P", "-F", "#{pane_id}", cmp.Or(ownProgram(), "aw"), "top", "--docked"})...)
	if d.Pane = strings.TrimSpace(out); !strings.HasPrefix(d.Pane, "%") {
		d.dockState = dockState{}
		return
	}
	// Keys that are meant for the window's other panes must never answer a dialog.
	for _, option := range [][2]string{{"@aw_dock", "1"}, {"synchronize-panes", "off"}, {"remain-on-exit", "off"}} {
		d.commands.add("set-option", "-pq", "-t", d.Pane, option[0], option[1])
	}
	d.enter(w)
}

// placeIn gives the flags that put a pane at a window's right without going to it. It comes last, so the others keep their numbers.
func (d *dock) placeIn(w *dockWindow) []string {
	others := w.layout.without(d.Pane).panes()
	return []string{"-dfh", "-l", strconv.Itoa(d.widthIn(w)), "-t", others[len(others)-1]}
}

func (d *dock) join(w *dockWindow) {
	d.commands.add(append([]string{"join-pane", "-s", d.Pane}, d.placeIn(w)...)...)
}

func (d *dock) move(to *dockWindow) {
	d.join(to)
	d.leave()
	d.enter(to)
}

func (d *dock) close(holder *dockWindow) {
	if holder != nil {
		d.commands.add("kill-pane", "-t", d.Pane)
	}
	d.leave()
	d.Pane = ""
}

// enter notes what a window was like, and keeps its automatic name from becoming the dock's.
func (d *dock) enter(w *dockWindow) {
	own, _ := d.Run("show-options", "-wq", "-t", w.id, "automatic-rename-format")
	d.stay = stay{Window: w.id, OwnNameFormat: own != ""}
	d.arrange(w, w.layout.without(d.Pane))
	d.commands.add("set-option", "-wF", "-t", w.id, "@aw_name_format", "#{automatic-rename-format}")
	d.commands.add("set-option", "-w", "-t", w.id, "automatic-rename-format", "#{?@aw_dock,#{window_name},#{E:@aw_name_format}}")
}

// arrange fits the other panes beside the dock. tmux's own way can be lopsided.
func (d *dock) arrange(w *dockWindow, others *cell) {
	d.Width = d.widthIn(w)
	d.Before, d.Entered = others.String(), others.beside(d.Pane, d.Width).String()
	d.Latest = d.Entered
	d.commands.add("select-layout", "-t", w.id, d.Entered)
}

// keep follows what happens to the window that has the dock. The user may drag the dock's border, but it stays at the side.
func (d *dock) keep(w *dockWindow) {
	last, width := w.layout.parts[len(w.layout.parts)-1], d.widthIn(w)
	isAtSide := w.layout.along == across && last.pane == d.Pane
	latest := cmp.Or(parseLayout(d.Latest), w.layout)
	isInsistedOn := w.text == d.Repaired && time.Since(time.UnixMilli(d.RepairedAt)) < repairGap
	switch {
	case w.zoomed || width == 0 || isInsistedOn || isAtSide && width == d.Width && latest.size == w.layout.size:
		d.Latest = w.text
	case isAtSide:
		d.arrange(w, d.layoutToLeave(w))
	default:
		d.Repaired, d.RepairedAt = w.text, time.Now().UnixMilli()
		d.join(w)
		d.arrange(w, w.layout.without(d.Pane))
	}
}

// layoutToLeave is what the window that had the dock gets without it: what it had before, unless the user has changed it since.
func (d *dock) layoutToLeave(w *dockWindow) *cell {
	now, latest := w.layout.without(d.Pane), parseLayout(d.Latest)
	// When the dock's pane closes or the window is resized, tmux has shared out the room in its own way.
	if now == nil || latest == nil || slices.Contains(w.layout.panes(), d.Pane) && w.layout.size == latest.size && w.text != d.Latest {
		return now
	}
	kept := latest.without(d.Pane)
	if d.Latest == d.Entered {
		kept = parseLayout(d.Before)
	}
	if !slices.Equal(kept.panes(), now.panes()) || kept.least(across) > now.size[across] || kept.least(down) > now.size[down] {
		return now
	}
	return kept.fitted(now.at, now.size)
}

// leave gives a window back its layout, its zoom and its name, once the dock's pane is out of it.
func (d *dock) leave() {
	if w := d.windows[d.Window]; w != nil && w.layout.without(d.Pane) != nil {
		if !hasFloatingPanes(w.text) {
			d.commands.add("select-layout", "-t", w.id, d.layoutToLeave(w).String())
			if w.zoomed && w.active != d.Pane {
				d.commands.add("resize-pane", "-Z", "-t", w.active)
			}
		}
		if d.OwnNameFormat {
			d.commands.add("set-option", "-wF", "-t", w.id, "automatic-rename-format", "#{@aw_name_format}")
		} else {
			d.commands.add("set-option", "-wu", "-t", w.id, "automatic-rename-format")
		}
		d.commands.add("set-option", "-wu", "-t", w.id, "@aw_name_format")
	}
	d.stay = stay{}
}
