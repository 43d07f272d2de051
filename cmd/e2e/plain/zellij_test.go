package plain_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// session is a real Zellij with one client.
type session struct {
	t      *testing.T
	home   *termtest.Home
	client *termtest.Terminal
	// namesTabs says that it is 0.44 or later.
	namesTabs bool
	version   string
}

func eachZellij(t *testing.T, test func(*testing.T, session)) {
	t.Parallel()
	for _, program := range append([]string{termtest.Need(t, "zellij")}, filepath.SplitList(os.Getenv("AW_TEST_ZELLIJ"))...) {
		version := strings.TrimSpace(termtest.NewHome(t).Run(program, "--version").Stdout)
		t.Run(version, func(t *testing.T) {
			// Its client runs in what passes for kitty, whose variables must not mislead aw.
			home := newHome(t, toFile, "TERM=xterm-kitty", "KITTY_WINDOW_ID=1")
			standIn(home, "zellij", "exec '"+program+`' "$@"`)
			home.Write(".config/zellij/config.kdl", "show_startup_tips false\nshow_release_notes false\nsession_serialization false\n")
			home.Write(".config/zellij/layouts/default.kdl", "layout {\n  pane\n}\n")
			s := session{t, home, home.Start(program, "--session", "work"), version >= "zellij 0.44", version}
			t.Cleanup(func() { home.Run(program, "kill-session", "work") })
			s.client.WaitFor("work")
			s.ensure("list-clients", "terminal_0", "list-clients")
			test(t, s)
		})
	}
}

func (s session) action(args ...string) string {
	return s.home.Run(append([]string{termtest.Need(s.t, "timeout"), "5", "zellij", "--session", "work", "action"}, args...)...).Stdout
}

// ensure repeats an action until a list shows its effect, because Zellij now and then drops a command, or never answers it.
func (s session) ensure(list, want string, action ...string) {
	s.t.Helper()
	termtest.Poll(s.t, func() error {
		got := s.action(list)
		if strings.Contains(got, want) {
			return nil
		}
		if got != "" {
			s.action(action...)
		}
		return fmt.Errorf("no %q in %q", want, got)
	})
}

// start runs an agent in the pane that has the focus.
func (s session) start(name string) *agent {
	a := newAgent(s.t, s.home, name)
	s.client.Type(strings.Join(a.command(), " ") + "\r") // Zellij's commands act on the client that has last had a key.
	a.waitUntil("idle")
	a.order(`print \033[?1004h\033]0;✳ ` + name + ` task\007`)
	return a
}

func (s session) waitForTabs(withGlyphs, without string) {
	s.t.Helper()
	if !s.namesTabs {
		withGlyphs = without
	}
	expect(s.t, withGlyphs, func() string { return strings.ReplaceAll(strings.TrimSpace(s.action("query-tab-names")), "\n", ", ") })
}

func TestATurnInTheRealZellij(t *testing.T) {
	eachZellij(t, func(t *testing.T, s session) {
		s.ensure("query-tab-names", "my api", "rename-tab", "--", "-my api")
		bot := s.start("bot")
		bot.enter("working", "")
		s.client.WaitFor("⠋ bot task")
		s.ensure("query-tab-names", "other", "new-tab", "--name", "other")
		s.waitForTabs("⠋ -my api, other", "-my api, other")

		// Zellij has not told the pane that the user has left its tab.
		bot.enter("done", "")
		expect(t, "bot is done\n", func() string { return s.home.Read("notices") })
		s.waitForTabs("● -my api, other", "-my api, other")
		result := s.home.Run("env", "ZELLIJ_SESSION_NAME=work", "aw", "jump")
		if !s.namesTabs {
			if result.Code != 1 || !strings.Contains(result.Stderr, `session work, under the title "● bot task"`) {
				t.Errorf("%+v", result)
			}
			s.ensure("list-clients", "terminal_0", "go-to-tab", "1")
		} else if result.Code != 0 {
			t.Errorf("%+v", result)
		}
		s.client.WaitFor("○ bot task")
		bot.order("run exit 0")
		s.waitForTabs("-my api, other", "-my api, other")
		if input := s.home.Read("bot.input"); strings.NewReplacer(focusIn, "", focusOut, "").Replace(input) != "" {
			t.Errorf("the agent got %q", input)
		}
	})
}

// A script stands in for a Zellij that can name tabs. It has one tab with two panes, whose name is in a file.
func TestAZellijTabShowsItsNeediestPaneAndKeepsItsName(t *testing.T) {
	home := newHome(t, "", "ZELLIJ=0", "ZELLIJ_SESSION_NAME=../work")
	home.Write("tab", "api")
	standIn(home, "zellij", `case $1$3 in
--version) echo zellij 0.45.1 ;;
*list-panes) printf '[{"id":1,"tab_id":4,"tab_name":"%s"},{"id":2,"tab_id":4,"tab_name":"%s"}]' "$(cat ~/tab)" "$(cat ~/tab)" ;;
*rename-tab) [ "$4 $5 $6" = '--tab-id 4 --' ] && printf %s "$7" >~/new && mv ~/new ~/tab ;;
esac`)
	tab := func() string { return home.Read("tab") }
	one, two := newAgent(t, home, "one"), newAgent(t, home, "two")
	for i, a := range []*agent{one, two} {
		home.Start(append([]string{"env", fmt.Sprint("ZELLIJ_PANE_ID=", i+1), "sh", "-c", `"$@"; cat`, "sh"}, a.command()...)...)
	}
	one.enter("waiting", "Run it?")
	two.enter("working", "")
	expect(t, "◆ api", tab)
	one.order(`run kill -9 $(ps -o ppid= -p $PPID)`)
	expect(t, "⠋ api", tab)
	home.Run(home.Path("bin/zellij"), "--session=work", "action", "rename-tab", "--tab-id", "4", "--", "renamed")
	two.enter("done", "")
	expect(t, "● renamed", tab)
	two.order("run exit 0")
	expect(t, "renamed", tab)
	termtest.Poll(t, func() error {
		if left, _ := os.ReadDir(home.Path(".local/state/aw/zellij")); len(left) > 0 {
			return fmt.Errorf("%v is left", left)
		}
		return nil
	})
}

func TestAnUnnamedZellijTabGetsItsDefaultNameBack(t *testing.T) {
	eachZellij(t, func(_ *testing.T, s session) {
		bot := s.start("bot")
		bot.enter("waiting", "Run it?")
		s.client.WaitFor("◆ bot task")
		s.waitForTabs("◆ bot task", "Tab #1")
		bot.order("run exit 0")
		s.waitForTabs("Tab #1", "Tab #1")
	})
}
