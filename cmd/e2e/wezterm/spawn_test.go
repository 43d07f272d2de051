//go:build wezterm

package wezterm

import (
	"strings"
	"testing"
)

func TestSpawnLeavesTheFocusAndAnyPaneCanBeRead(t *testing.T) {
	w := start(t)
	other := w.hiddenTab()
	w.Env = append(w.Env, "WEZTERM_PANE="+w.first().id())
	for _, flag := range []string{"--timeout=30", "--split"} {
		asker := w.NewAsker(flag[2:7])
		w.must(append([]string{"aw", "spawn", "--name", asker.Name, "--prompt", "go", flag}, asker.Command...)...)
		w.first().wantKeys()
		asker.WaitForLog("prompt go")
	}
	if panes := w.must("aw", "list", "--panes"); strings.Count(panes, "wezterm 1 ") != 2 || !strings.Contains(panes, "wezterm:2  wezterm 3") {
		t.Errorf("the panes are:\n%s", panes)
	}
	other.print("top\r\n" + strings.Repeat("middle\r\n", 100) + "end")
	w.poll(func() (any, bool) {
		screen, all := w.must("aw", "read", "--pane", "wezterm:"+other.id()), w.must("aw", "read", "--pane", other.id(), "--above", "200")
		return screen + all, strings.HasSuffix(screen, "end") && !strings.Contains(screen, "top") && strings.HasPrefix(all, "top\nmiddle")
	})
}
