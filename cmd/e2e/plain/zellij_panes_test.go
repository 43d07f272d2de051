package plain_test

import (
	"fmt"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestSpawnAndReadAPaneInZellij(t *testing.T) {
	eachZellij(t, func(t *testing.T, s session) {
		s.home.Env = append(s.home.Env, "ZELLIJ=0", "ZELLIJ_SESSION_NAME=work", "ZELLIJ_PANE_ID=0")
		s.client.Type("seq 1000 1099\r")
		if s.version < "zellij 0.45" {
			if result := s.home.Run("aw", "spawn", "sh"); result.Code != 1 || !strings.Contains(result.Stderr, "0.45 or later") {
				t.Errorf("got %+v", result)
			}
			return
		}
		for _, flag := range []string{"--timeout=30", "--split"} {
			asker := s.home.NewAsker(flag[2:7])
			if result := s.home.Run(append([]string{"aw", "spawn", "--name", asker.Name, "--prompt", "go", flag}, asker.Command...)...); result.Code != 0 {
				t.Fatalf("%+v", result)
			}
			asker.WaitForLog("prompt go")
			s.ensure("list-clients", "terminal_0", "list-clients")
		}
		termtest.Poll(t, func() error {
			run := func(line string) string { return s.home.Run(strings.Fields("aw " + line)...).Stdout }
			screen, all, rows, panes := run("read --pane zellij:0"), run("read --pane 0 --above 200"), run("list --all"), run("list --panes")
			if !strings.Contains(screen, "1099") || strings.Contains(screen, "1050") || !strings.Contains(all, "1000\n1001\n") ||
				!strings.Contains(rows, "zellij@work:2") || strings.Count(panes, "zellij work:1") != 2 {
				return fmt.Errorf("got %q, %q, %q and %q", screen, all, rows, panes)
			}
			return nil
		})
	})
}
