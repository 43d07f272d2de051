package emit

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func recordOf(pairs ...string) record {
	var r record
	for pair := range slices.Chunk(pairs, 2) {
		r.apply(Var{Name: pair[0], Value: pair[1]}, 0)
		r = decodeRecord(r.encode())
	}
	return r
}

func TestARecordRemembersWhatATerminalWould(t *testing.T) {
	const ended = `{"state":"error","name":"make","ended":true}`
	for want, sets := range map[string][]string{
		"waiting:":              {"aw_state", " Blocked\r\n"},
		"done:a":                {"aw_info", `{"state":"done","name":"a","since":"wrong type","new":1}`, "aw_state", "done"},
		"working:":              {"aw_info", `{"state":"done","name":"a"}`, "aw_state", "working"},
		"done:":                 {"aw_info", `{"state":"done","name":"a"}`, "aw_state", "done", "aw_state", "done"},
		"error:":                {"aw_info", `{"state":"error","name":`, "aw_state", "error"},
		"idle:":                 {"running", "claude", "aw_state", "idle"},
		"running:make":          {"running", "make", "aw_state", "idle", "aw_state", "garbage"},
		"error:make running:ls": {"aw_info", ended, "aw_state", "error", "aw_state", "", "running", "ls"},
		"unknown:":              {"aw_info", ended, "aw_state", "error", "aw_state", "unknown"},
		"limited: done:":        {"aw_state", "limited", "attention", "1", "aw_info", ""},
		"":                      {"aw_info", ended, "aw_state", "error", "aw_info", "", "attention", "1", "attention", "0", "running", "0"},
	} {
		r := recordOf(sets...)
		var got []string
		for _, e := range r.entries() {
			got = append(got, string(e.State)+":"+e.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gives %q; want %q", sets, got, want)
		}
	}
}

func TestEachAttentionLightsAgain(t *testing.T) {
	r := recordOf("attention", "1")
	if r.markSeen(r.Attention.Episode, true); len(r.entries()) != 0 {
		t.Fatalf("once seen it shows %+v", r.entries())
	}
	if r.apply(Var{Name: "attention", Value: "1"}, 0); len(r.entries()) != 1 {
		t.Fatalf("a new one shows %+v", r.entries())
	}
}

func TestALimitThatHasResetIsDoneUntilSeen(t *testing.T) {
	r := recordOf("aw_info", `{"state":"limited","episode":"e","until":99999999999}`, "aw_state", "limited")
	r.applyNote("e seen")
	r.apply(Var{Name: "aw_info", Value: `{"state":"idle","episode":"e","until":1}`}, 0)
	r.apply(Var{Name: "aw_state", Value: "idle"}, 0)
	before := r.entries()[0].shown()
	r.applyNote("e:reset seen")
	if after := r.entries()[0].shown(); before != Done || after != Idle {
		t.Fatalf("it shows %s, and once seen %s", before, after)
	}
}

func TestASnapshotFitsAndLosesOnlyTheLeastNeedy(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var all []entry
		for i := range rapid.IntRange(1, 120).Draw(t, "panes") {
			info := Info{
				State:   rapid.SampledFrom(States()).Draw(t, "state").State,
				Message: strings.Repeat(rapid.SampledFrom([]string{"", "x", "<", "🙂"}).Draw(t, "letter"), maxMessage),
			}
			all = append(all, entry{Info: info, ID: fmt.Sprint("%", i), Seen: rapid.Bool().Draw(t, "seen")})
		}
		vars := snapshot{Panes: all}.announce("host")
		var sent snapshot
		if err := json.Unmarshal([]byte(vars[0].Value), &sent); err != nil || vars[0].Check() != nil {
			t.Fatalf("%v, %v", err, vars[0].Check())
		}
		top := slices.MaxFunc(all, byRank)
		if vars[1].Value != string(top.shown()) || sent.State != top.shown() || !slices.Contains(sent.Panes, top) {
			t.Fatalf("the state is %s; want that of %+v", vars[1].Value, top)
		}
		lost := slices.DeleteFunc(all, func(e entry) bool { return slices.Contains(sent.Panes, e) })
		for _, kept := range sent.Panes {
			if len(lost) > 0 && kept != top && byNeed(kept, slices.MaxFunc(lost, byNeed)) < 0 {
				t.Fatalf("%s was kept and a needier one lost", kept.State)
			}
		}
	})
}

func TestTmuxOfReadsAnySocket(t *testing.T) {
	for variable, want := range map[string]string{"/a/b,12,0": "/a/b 12", "/a,b/c,12,-1": "/a,b/c 12", "1": "1 0"} {
		if server := TmuxOf(variable); fmt.Sprint(server.socket, " ", server.pid) != want {
			t.Errorf("%q gives %+v; want %s", variable, server, want)
		}
	}
}

// FuzzRecord checks that no pair of values puts a control character into a snapshot or a tmux command.
func FuzzRecord(f *testing.F) {
	f.Add(`{"state":"done","name":"a\n'b\u001b","panes":[{"state":"idle","agent":"\r#"},{"state":"no"}]}`, "done")
	f.Add(`{"state":"blocked","agent":"\u0000"}`, "waiting")
	f.Fuzz(func(t *testing.T, info, word string) {
		pane := tmuxPane{id: "%0", record: recordOf("aw_info", info, "aw_state", word, "running", word)}
		var u update
		u.store(&pane)
		for line := range strings.Lines(u.commands.String()) {
			if !strings.HasPrefix(line, "'set-option' ") || strings.ContainsAny(line, "\x00\r\x1b") {
				t.Fatalf("a command is %q", line)
			}
		}
		for _, v := range (snapshot{Panes: pane.record.entries()}).announce("host") {
			if v.Check() != nil || strings.Contains(strings.ReplaceAll(v.Value, `\\`, ""), `\u001b`) {
				t.Fatalf("%s is %q", v.Name, v.Value)
			}
		}
	})
}

func FuzzView(f *testing.F) {
	f.Add("S|1|3.3a|screen|h|||aw\nC|/dev/pts/1|$0|2|focused|0|0|xterm|\nP|%0|$0|/dev/pts/2|3|0|0|1|1|0|0|done|eyJhZ2VudHMiOlt7InN0YXRlIjoiZG9uZSJ9XX0=|a|b seen\n")
	f.Fuzz(func(t *testing.T, out string) {
		v := parseView(out)
		for _, e := range append(v.inView(""), v.needyPanes()...) {
			if v.pane(e.ID) == nil {
				t.Fatalf("%+v names no pane", e)
			}
		}
	})
}
