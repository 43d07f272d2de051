package kitty

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestATabShowsItsHighestPane(t *testing.T) {
	_, kitty := start(t, "", "enabled_layouts stack")
	shown := kitty.NewTab("api")
	hidden := split(kitty, shown)
	kitty.Set(shown, "running", "cargo")
	kitty.WaitForBar("sh | ▶ api")
	kitty.Announce(hidden, emit.Info{State: emit.Waiting, Agent: "codex"})
	kitty.WaitForBar("| ◆ api")
	kitty.Announce(shown, emit.Info{State: emit.Working, Agent: "claude"})
	kitty.WaitForBar("| ◆ [cl⠋ cx◆] api")
	kitty.Remote("close-window", match(hidden))
	kitty.WaitForBar("| ⠋ api")
	kitty.Set(shown, "aw_state", "", "running", "")
	kitty.WaitForBar("sh | api")
}

func TestTheSpinnerTurnsAndThenAllRests(t *testing.T) {
	home, kitty := start(t, "", "")
	pane := kitty.NewTab("api")
	kitty.Set(pane, "aw_state", "working")
	frames := map[string]bool{}
	termtest.Poll(t, func() error {
		if frames[kitty.Bar(1).Text] = true; len(frames) < 5 {
			return fmt.Errorf("the bar has only been %v", frames)
		}
		return nil
	})
	waitForTimers(t, home, "1")
	kitty.Set(pane, "aw_state", "waiting")
	kitty.WaitForBar("◆ api")
	waitForTimers(t, home, "0")
}

// waitForTimers polls until the glue has so many timers. With none, only an event of kitty's can run its code again.
func waitForTimers(t *testing.T, home *termtest.Home, count string) {
	t.Helper()
	waitForFile(t, home, "timers", "<"+count+">")
}

func TestALimitCountsDownAndLightsTheDot(t *testing.T) {
	_, kitty := start(t, "", "")
	long, short := kitty.NewTab("long"), kitty.NewTab("short")
	kitty.Announce(short, emit.Info{State: emit.Limited, Until: time.Now().Unix() + 3})
	kitty.WaitForBar("● short")
	// It is drawn as 13m first.
	kitty.Announce(long, emit.Info{State: emit.Limited, Until: time.Now().Unix() + 12*60 + 3})
	kitty.WaitForBar("↻12m long")
}

func TestTheUsersStyleAndTemplateStay(t *testing.T) {
	for name, c := range map[string]struct{ conf, want string }{
		"powerline": {"tab_bar_style powerline\ntab_title_template \"{index}:{title}!\"", "2:◆ a/b! \ue0b0"},
		"fade":      {"tab_bar_style fade", " ◆ a/b "},
		"sliced":    {`tab_title_template "<{title.split('/')[-1]}>"`, "| ◆ <b>"},
		"untitled":  {"tab_title_template \"tab {index}\"", "tab 1 | ◆ tab 2"},
	} {
		t.Run(name, func(t *testing.T) {
			_, kitty := start(t, `colors.waiting = "#010203"`, c.conf)
			kitty.Set(kitty.NewTab("a/b"), "aw_state", "waiting")
			kitty.WaitForBar(c.want)
			if bar := kitty.Bar(1).ANSI; !regexp.MustCompile(`38:2:+1:2:3[^m]*m◆\x1b\[[^m]*38:`).MatchString(bar) {
				t.Errorf("the glyph alone should have the colour: %q", bar)
			}
		})
	}
}

func TestTheUsersOwnTabBar(t *testing.T) {
	for options, want := range map[string]string{"": "(sh/)(◆ api/◆)", "tabs.enabled = false": "(sh/)(api/◆)"} {
		t.Run(options, func(t *testing.T) {
			home := newHome(t, options, "tab_bar_style custom")
			copyIn(t, home, "tab_bar.py", ".config/kitty/tab_bar.py")
			kitty := home.StartKitty()
			pane := kitty.NewTab("api")
			kitty.Set(pane, "aw_state", "waiting")
			kitty.WaitForBar(want)
			kitty.Set(pane, "aw_state", "working")
			kitty.WaitForBar("/⠙)")
			kitty.WaitForBar("/⠦)")
		})
	}
}

func TestAVariableThatTheUsersBarDrawsIsNotDrawnAgain(t *testing.T) {
	home := newHome(t, "", "tab_bar_style custom")
	copyIn(t, home, "tab_bar_with_variables.py", ".config/kitty/tab_bar.py")
	kitty := home.StartKitty()
	pane := kitty.Launch("--type=tab")
	kitty.Set(pane, "attention", "1")
	kitty.WaitForBar("(sh)(sh!)")
	kitty.Set(pane, "attention", "", "running", "make")
	kitty.WaitForBar("(sh)(▶ sh)")
}

func TestTheTitleAndTheGlyphSayNothingTwice(t *testing.T) {
	_, kitty := start(t, "", "")
	pane := kitty.Launch("--type=tab")
	kitty.Set(pane, "running", "cargo")
	kitty.WaitForBar("| ▶ cargo sh")
	kitty.Print(pane, "\x1b]2;[ ! ] Action Required\a")
	kitty.Set(pane, "aw_state", "waiting")
	kitty.WaitForBar("| ◆ Action Required")
	kitty.Set(pane, "aw_state", "idle")
	kitty.Set(split(kitty, pane), "running", "npm")
	kitty.Look(pane)
	kitty.WaitForBar("| ▶ Action Required")
}

func TestGarbageStaysTextAndSparesOtherPanes(t *testing.T) {
	home, kitty := start(t, "tabs.command_width = 64", "")
	good, bad := kitty.NewTab("good"), kitty.Launch("--type=tab")
	kitty.Set(good, "aw_state", "waiting")
	for _, garbage := range []string{
		"\xff\xfe\x00", "\x1b[2J\x1b]0;x\a", strings.Repeat("[", 100_000), "\u0301", "👩‍💻日本", "NaN",
		`{"state":"limited","until":1e999,"name":"\ud800","panes":[{"state":"error","since":NaN}]}`,
	} {
		kitty.Set(bad, "running", garbage, "spinner", garbage, "attention", garbage, "aw_focus", garbage, "aw_state", garbage)
		kitty.Set(bad, "aw_info", garbage, "aw_state", "limited", "aw_state", "")
	}
	const hostile = `{1/0}"""$(touch hit)#(touch hit)`
	kitty.Set(bad, "spinner", "", "running", "\u202e"+hostile)
	kitty.WaitForBar("◆ good | ▶ " + hostile + " sh")
	if _, err := os.Stat(home.Path("hit")); err == nil {
		t.Error("text was run")
	}
}

func TestLoadingTwiceAndReloadingAreHarmless(t *testing.T) {
	home := newHome(t, "", "watcher copy.py")
	home.Write(".config/kitty/copy.py", home.Read(".config/kitty/aw.py"))
	kitty := home.StartKitty()
	pane := kitty.NewTab("api")
	kitty.Set(pane, "aw_state", "waiting")
	kitty.WaitForBar("sh | ◆ api")
	home.Write(".config/kitty/kitty.conf", home.Read(".config/kitty/kitty.conf")+`tab_separator " # "`)
	kitty.Press("ctrl+shift+F5")
	kitty.WaitForBar("sh # ◆ api")
	kitty.Press("ctrl+alt+y")
	kitty.WaitForFocus(pane)
}

func TestEveryGlyphOnLightAndDark(t *testing.T) {
	for name, conf := range map[string]string{
		"default": "tab_bar_style fade",
		"dark":    "tab_bar_style powerline\nbackground #1e1e2e\ninactive_tab_background #313244\ninactive_tab_foreground #cdd6f4\nactive_tab_background #cba6f7",
		"light":   "tab_bar_style powerline\nbackground #ffffff\nforeground #000000\ninactive_tab_background #e6e9ef\nactive_tab_background #4c4f69\nactive_tab_foreground #ffffff",
	} {
		t.Run(name, func(t *testing.T) {
			_, kitty := start(t, "", conf+"\nfont_size 9")
			kitty.Set(1, "aw_state", "waiting")
			for _, spec := range emit.States() {
				kitty.Set(kitty.NewTab(string(spec.State[:3])), "aw_state", string(spec.State))
			}
			for _, want := range []string{"↻ lim", "◆ wai", "✗ err", "⠋ wor", "● don", "▶ run", "○ idl", "· unk"} {
				kitty.WaitForBar(want)
			}
			kitty.Screenshot("kitty-" + name)
		})
	}
}

func TestTheSummaryFollowsThePanesOfAnotherWindow(t *testing.T) {
	home := newHome(t, "", "tab_bar_style custom")
	copyIn(t, home, "tab_bar_with_summary.py", ".config/kitty/tab_bar.py")
	kitty := home.StartKitty()
	near, far := kitty.NewTab("near"), kitty.Launch("--type=os-window")
	kitty.Look(1)
	kitty.Set(near, "aw_state", "done")
	kitty.WaitForBar("   ●1")
	kitty.Set(far, "aw_state", "waiting")
	kitty.WaitForBar("   ◆1 ●1")
	kitty.Remote("close-window", match(far))
	kitty.WaitForBar("   ●1")
}
