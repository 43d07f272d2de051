package focus

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"aw/emit"
)

// swayNode is a part of the tree that swaymsg prints. A window is a node with a process id.
type swayNode struct {
	ID, PID         int
	Name            string
	Focused, Urgent bool
	Nodes           []swayNode
	Floating        []swayNode `json:"floating_nodes"`
}

func (n swayNode) windows() []swayNode {
	if n.PID != 0 {
		return []swayNode{n}
	}
	var windows []swayNode
	for _, child := range slices.Concat(n.Nodes, n.Floating) {
		windows = append(windows, child.windows()...)
	}
	return windows
}

func allSwayWindows() ([]swayNode, error) {
	var tree swayNode
	out, err := run([]string{"swaymsg", "-r", "-t", "get_tree"}, nil)
	if err == nil {
		err = json.Unmarshal(out, &tree)
	}
	return tree.windows(), err
}

func (n swayNode) focus() error {
	_, err := run([]string{"swaymsg", fmt.Sprintf("[con_id=%d] focus", n.ID)}, nil)
	return err
}

// swayWindows returns the windows of the terminal in which a process runs, and whether that terminal may have tabs.
// There are none outside sway.
func swayWindows(pid int) (windows []swayNode, hasTabs bool) {
	if os.Getenv("SWAYSOCK") == "" {
		return nil, true
	}
	all, _ := allSwayWindows()
	for p := range emit.Ancestry(pid) {
		if windows = slices.DeleteFunc(slices.Clone(all), func(w swayNode) bool { return w.PID != p.PID }); len(windows) > 0 {
			return windows, !slices.Contains([]string{"foot", "alacritty"}, strings.ToLower(p.Name))
		}
	}
	return nil, true
}

// raiseInSway focuses the right one of a terminal's windows. sway cannot tell which that is, but the glue
// says when it has the focus, and sway marks as urgent a window that has just asked for it.
func raiseInSway(windows []swayNode) error {
	focus := swayNode.focus
	focused := slices.IndexFunc(windows, func(w swayNode) bool { return w.Focused })
	urgent := slices.DeleteFunc(slices.Clone(windows), func(w swayNode) bool { return !w.Urgent })
	switch {
	case len(windows) == 1:
		return focus(windows[0])
	case !windowArrived():
		others := slices.DeleteFunc(slices.Clone(windows), func(w swayNode) bool { return w.Urgent })
		for _, w := range slices.Concat(urgent, others) {
			if err := focus(w); err != nil || waitFor(glueHeadStart, windowArrived) {
				return err
			}
		}
	case focused >= 0 && glueAnswered():
		return nil
	case len(urgent) == 1:
		return focus(urgent[0])
	}
	return errWindowRefused
}
