package gen

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"aw/emit"

	"github.com/pelletier/go-toml/v2"
)

func eachHost(t *testing.T, test func(*testing.T, glueHost)) {
	for _, host := range []glueHost{weztermHost, kittyHost} {
		t.Run(host.name, func(t *testing.T) {
			t.Parallel()
			test(t, host)
		})
	}
}

func TestCheckNamesTheKeyAndTheCure(t *testing.T) {
	for setting, want := range map[string]string{
		`tabs.style = "emoji"`:       "use one of ascii, dots, nerd, symbols",
		`tabs.spinner_ms = 1`:        "use 30 to 10000, or 0",
		`glyphs.done = "\u001b[0m"`:  "visible characters",
		`glyphs.done = "a b"`:        "only glyphs.working has frames",
		`colors.done = "green"`:      `use "#rrggbb"`,
		`labels.pi = "\u202e"`:       "visible characters",
		`seen.scope = "window"`:      "use one of pane, tab",
		`seen.delay_ms = -1`:         "use 0 to",
		`keys.jump = "hyper+y"`:      "use ctrl, alt, shift or super",
		`keys.jump = "ctrl+"`:        "is not a key",
		`keys.jump = "shift+y"`:      "could no longer be typed",
		`keys.unread = "Alt+Ctrl+Y"`: "so is keys.jump",
		`notices.command = [""]`:     "name a program",

		`notices.remind_after_s = 86401`: "use 0 to 86400",
	} {
		opts := DefaultHostOptions()
		if err := toml.Unmarshal([]byte(setting), &opts); err != nil {
			t.Fatal(err)
		}
		key, _, _ := strings.Cut(setting, " ")
		if _, err := Kitty(opts); err == nil || !strings.HasPrefix(err.Error(), key) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", setting, err, want)
		}
	}
}

func TestEveryStyleTellsAllStatesApartByShape(t *testing.T) {
	for style := range styles() {
		opts := DefaultHostOptions()
		opts.Tabs.Style = style
		looks, owners := opts.looks(), map[string]string{}
		if len(looks) != len(emit.States())+1 {
			t.Fatalf("%s has %d looks", style, len(looks))
		}
		for name, look := range looks {
			for _, frame := range look.Frames {
				if frame == "" || owners[frame] != "" {
					t.Errorf("%s draws %s as %q, like %s", style, name, frame, owners[frame])
				}
				owners[frame] = name
			}
		}
	}
}

func TestTheLuaFitsIntoAUsersConfig(t *testing.T) {
	cmd, _ := weztermHost.command(t, "config_test.lua", DefaultHostOptions())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

func TestAnyOptionStaysText(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		const hostile = "\"'\\n]]\n\r\"\"\"{{x}}\x1b\x7f\u0085\u202e\u2028é😀\\"
		opts := DefaultHostOptions()
		opts.Notices.Command, opts.Notices.Sound = []string{"tell", hostile}, true
		ran := host.start(t, opts).do("set", "21", "aw_state", "error").Ran
		if len(ran) != 2 || ran[0] != "tell|"+hostile+"|agent failed|" || !strings.Contains(ran[1], "paplay") {
			t.Errorf("ran %q", ran)
		}
	})
}

func TestANoticeHoldsAThousandCharactersOfMessage(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		run, whole := host.start(t, DefaultHostOptions()), strings.Repeat("é", 1000)
		for pane, texts := range map[string][2]string{"21": {whole, whole}, "31": {whole + "é", whole[len("é"):] + "…"}} {
			run.do("set", pane, "aw_info", `{"state":"error","message":"`+texts[0]+`"}`)
			if got := run.do("set", pane, "aw_state", "error").Notices; !slices.Equal(got, []string{"agent failed: " + texts[1]}) {
				t.Errorf("got %q", got)
			}
		}
	})
}

func TestAReminderMakesNoSound(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		run := host.start(t, optionsOf(t, "notices.sound = true\nnotices.remind_after_s = 1"))
		first, second := run.do("set", "21", "aw_state", "error"), run.do("wait", "2")
		if len(first.Ran) != 1 || len(second.Ran) != 0 || len(second.Notices) != 1 {
			t.Errorf("got %+v, and then %+v", first, second)
		}
	})
}

func TestOversizedAndDeepDetailIsLeftOut(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		run := host.start(t, DefaultHostOptions())
		for _, filler := range []string{`"` + strings.Repeat("é", emit.MaxValue/2) + `"`, strings.Repeat("[", 12000)} {
			run.do("set", "21", "aw_info", `{"state":"idle","fresh":true,"x":`+filler+`}`)
			if got := run.do("set", "21", "aw_state", "idle").Tabs[1]; got != "○ sh" {
				t.Errorf("the tab is %q", got)
			}
		}
	})
}

func TestTheJournalIsPrivateAndBounded(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		run := host.start(t, DefaultHostOptions())
		run.do("set", "21", "aw_state", "error")
		appendLine(t, run.stateFile("glue.jsonl"), strings.Repeat(" ", 192<<10))
		run.do("set", "22", "aw_state", "waiting")
		if notes := run.notes(); !slices.Equal(notes, []string{"notified waiting"}) {
			t.Errorf("the new file has %q", notes)
		}
		for name, want := range map[string]os.FileMode{"": 0o700, "glue.jsonl": 0o600, "glue.jsonl.1": 0o600} {
			if info, err := os.Stat(run.stateFile(name)); err != nil || info.Mode().Perm() != want {
				t.Errorf("%q: %v, %v; want mode %v", name, info, err, want)
			}
		}
	})
}

func TestWithoutAStateFolderOnlyTheNotesAreLost(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		run := host.start(t, DefaultHostOptions())
		appendLine(t, run.home+"/.local", "a file")
		if seen := run.do("set", "21", "aw_state", "error"); seen.Tabs[1] != "✗ sh" || len(seen.Notices) != 1 {
			t.Errorf("got %+v", seen)
		}
	})
}

func TestSeenSurvivesManyOtherEpisodes(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		run := host.start(t, DefaultHostOptions())
		run.do("set", "11", "aw_state", "done")
		run.do("wait", "1")
		run.do("blur")
		for round := range 12 {
			var panes []string
			for i := range 100 {
				panes = append(panes, fmt.Sprintf(`{"state":"idle","episode":"%d.%d"}`, round, i))
			}
			run.do("set", "21", "aw_info", `{"state":"idle","panes":[`+strings.Join(panes, ",")+`]}`)
			run.do("set", "21", "aw_state", "idle")
		}
		if got := run.do("wait", "0").Tabs[0]; got != "○ sh" {
			t.Errorf("the tab is %q", got)
		}
	})
}

// TestBothHostsDecideAlike plays seeded random steps on both, and compares all that can be seen.
// Their timers differ by a few milliseconds, so no delay in the glue may be a whole number of steps.
func TestBothHostsDecideAlike(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			opts := DefaultHostOptions()
			opts.Tabs.SpinnerMS, opts.KeepAwake.Enabled = 0, true
			opts.Seen.DelayMS, opts.Seen.Scope = 505, []string{"pane", "tab"}[seed%2]
			opts.Notices.RemindAfterS = 20
			lua, python := weztermHost.start(t, opts), kittyHost.start(t, opts)
			lua.do("desktop")
			python.do("desktop")
			random := rand.New(rand.NewPCG(seed, 0))
			for i := range 300 {
				for _, step := range randomSteps(random) {
					one, other := lua.do(step...), python.do(step...)
					one.Timer, other.Timer = false, false // WezTerm cannot cancel one.
					if fmt.Sprint(one) != fmt.Sprint(other) {
						t.Fatalf("step %d, %q:\nLua    %+v\nPython %+v", i, step, one, other)
					}
				}
			}
			if one, other := lua.notes(), python.notes(); len(one) == 0 || !slices.Equal(one, other) {
				t.Errorf("the journals differ:\nLua    %q\nPython %q", one, other)
			}
		})
	}
}

func pick[T any](random *rand.Rand, items ...T) T {
	return items[random.IntN(len(items))]
}

func randomInfo(random *rand.Rand) map[string]any {
	info := map[string]any{"state": pick(random, emit.States()...).State}
	for _, field := range []string{"agent", "name", "host", "cwd", "episode", "message", "kind", "frame", "session"} {
		info[field] = pick[any](random, nil, nil, "pi", "a", "here", "/x/é/", " -\u202e\t", "0123456789ab", 7, "question")
	}
	for _, field := range []string{"since", "until", "worked", "background", "fresh", "ended", "visible", "seen", "unread", "beside", "notified"} {
		info[field] = pick[any](random, nil, nil, true, true, false, 20, -1, 1e30, "1", 1000000000+random.IntN(900))
	}
	info["id"], info["key"] = pick(random, "%1", "%2", "%3"), pick(random, ">:", ">;", "y")
	return info
}

func randomSteps(random *rand.Rand) [][]string {
	pane := pick(random, "11", "12", "21", "22", "41")
	info := randomInfo(random)
	if random.IntN(3) == 0 {
		info["panes"] = []any{randomInfo(random), randomInfo(random), randomInfo(random)}
		info["socket"], info["client"], info["keys"] = "/s", "/dev/tty1", pick(random, ":", ":", "")
		info["others"] = pick(random, nil, []any{randomInfo(random)})
		info["state"], info["greet"] = pick(random, info["state"], info["state"], ""), random.IntN(4) == 0
	}
	detail, _ := json.Marshal(info)
	state := []string{"set", pane, "aw_state", fmt.Sprint(info["state"])}
	announcement := [][]string{{"set", pane, "aw_info", string(detail)}, state}
	return pick(random, announcement, announcement, announcement, [][]string{state},
		[][]string{{"set", pane, pick(random, "aw_state", "aw_info", "running", "attention", "spinner"), pick(random, "", "", "0", "1", "make")}},
		[][]string{{"look", pane}},
		[][]string{{"screen", pane, pick(random, "alternate", "alternate", "main")}, {"program", pane, pick(random, "ssh", "sh")}, {"summary"}},
		[][]string{{"title", pane, pick(random, "sh", "make all", "/bin/make", "✳ api", "[ ! ] a", "⠋")}},
		[][]string{{"wait", pick(random, "0.3137", "1.2731", "17.4419")}},
		[][]string{{"press", "alt+ctrl+" + pick(random, "y", "y", "u", "a")}},
	)
}

func TestAWFocusLearnsWhetherTheWindowHasGotTheFocus(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		run := host.start(t, DefaultHostOptions())
		wantFiles := func(want ...string) {
			t.Helper()
			got := slices.DeleteFunc([]string{"focus", "focus-taken"}, func(name string) bool {
				_, err := os.Stat(run.stateFile(name))
				return err != nil
			})
			if !slices.Equal(got, want) {
				t.Fatalf("the state folder has %q; want %q", got, want)
			}
		}
		run.do("wayland")
		appendLine(t, run.stateFile("focus"), "near")
		run.do("set", "21", "aw_focus", "near")
		wantFiles()
		appendLine(t, run.stateFile("focus"), "far")
		run.do("set", "41", "aw_focus", "far")
		wantFiles("focus-taken")
		run.do("look", "41")
		wantFiles()
	})
}

func TestTheDigestChangesWithTheOptions(t *testing.T) {
	eachHost(t, func(t *testing.T, host glueHost) {
		digest := func(config string) string {
			glue, _ := host.generate(optionsOf(t, config))
			return regexp.MustCompile(`Digest: \w+`).FindString(glue)
		}
		if plain, again, other := digest(""), digest("seen.scope = 'Pane'"), digest("seen.scope = 'tab'"); plain != again || plain == other {
			t.Errorf("got %q, %q and %q", plain, again, other)
		}
	})
}

// The script must find the folder that a wrapper chooses. Stand-ins for id and kill keep it among the test's own files.
func TestRecallLooksWhereTheWrappersListen(t *testing.T) {
	user := fmt.Sprint("test", os.Getpid())
	fallback, short := "/tmp/aw-"+user, "/tmp/aw-"+user+"-run"
	long := filepath.Join(short, strings.Repeat("é", 30))
	for folder, pid := range map[string]string{fallback: "11", short + "/aw": "22", long + "/aw": "33"} {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			t.Fatal(err)
		}
		listener, err := net.Listen("unix", filepath.Join(folder, pid+"-a.sock"))
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close()
	}
	defer os.RemoveAll(fallback)
	defer os.RemoveAll(short)
	script, _ := filepath.Abs("../templates/wezterm/recall.sh")
	for runtimeDir, want := range map[string]string{"": "11", short: "22", long: "11", ".": "11"} {
		cmd := exec.Command("sh", "-c", `id() { echo "$USER"; }; kill() { echo "$3"; }; . "$0"`, script)
		cmd.Dir, cmd.Env = short, []string{"USER=" + user, "XDG_RUNTIME_DIR=" + runtimeDir, "LANG=C.UTF-8"}
		if got, _ := cmd.Output(); strings.TrimSpace(string(got)) != want {
			t.Errorf("with XDG_RUNTIME_DIR=%s it signals %q; want %s", runtimeDir, got, want)
		}
	}
}
