package kitty

import (
	"fmt"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestSpawnLeavesTheFocusAndAnyPaneCanBeRead(t *testing.T) {
	home, kitty := start(t, "", "")
	home.Env = append(home.Env, fmt.Sprint("KITTY_PID=", kitty.Cmd.Process.Pid), "KITTY_WINDOW_ID=1")
	last := kitty.NewTab("last")
	kitty.Look(last)
	kitty.Look(1)
	for _, flag := range []string{"--timeout=30", "--split"} {
		asker := home.NewAsker(flag[2:7])
		if result := home.Run(append([]string{"aw", "spawn", "--name", asker.Name, "--prompt", "go", flag}, asker.Command...)...); result.Code != 0 {
			t.Fatalf("%+v", result)
		}
		asker.WaitForLog("prompt go")
		kitty.WaitForFocus(1)
	}
	if panes := home.Run("aw", "list", "--panes").Stdout; strings.Count(panes, "kitty 1 ") != 2 || !strings.Contains(panes, "kitty:3  kitty 3") {
		t.Errorf("the panes are:\n%s", panes)
	}
	kitty.Remote("action", "goto_tab", "-1")
	kitty.WaitForFocus(last)

	kitty.Type(last, "seq 1000 1099\n")
	termtest.Poll(t, func() error {
		screen, all := home.Run("aw", "read", "--pane", "kitty:2").Stdout, home.Run("aw", "read", "--pane", "2", "--above", "200").Stdout
		if !strings.Contains(screen, "1099") || strings.Contains(screen, "1050") || !strings.Contains(all, "1000\n1001\n") {
			return fmt.Errorf("got %q, and above it %q", screen, all)
		}
		return nil
	})
}
