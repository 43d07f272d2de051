package wrap_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"aw/wrap"
)

// described is a screen from testdata/screens, whose README gives the format.
type described struct{ kind, title, text string }

func readDescribed(t *testing.T, path string) (screens []described) {
	t.Helper()
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range strings.Split(string(file), "\n== ")[1:] {
		title, text, _ := strings.Cut(section, "\n")
		kind, _, _ := strings.Cut(title, ":")
		screens = append(screens, described{kind, title, strings.TrimRight(text, "\n")})
	}
	return screens
}

// screenplay builds a recording out of whole screens.
type screenplay struct {
	cast bytes.Buffer
	now  float64
	// vary changes what is not known of an agent's layout.
	vary func(string) string
}

func (p *screenplay) add(kind, data string) {
	line, _ := json.Marshal([]any{p.now, kind, data})
	p.cast.Write(append(line, '\n'))
}

func (p *screenplay) show(text string, seconds float64) {
	text, cursor := p.vary(text), "\x1b[?25l"
	if before, _, found := strings.Cut(text, "‸"); found {
		rows := strings.Split(before, "\n")
		cursor = fmt.Sprintf("\x1b[%d;%dH\x1b[?25h", len(rows), utf8.RuneCountInString(rows[len(rows)-1])+1)
	}
	p.add("o", "\x1b[H\x1b[2J"+strings.NewReplacer("\n", "\r\n", "‸", "").Replace(text)+cursor)
	p.now += seconds
}

func (p *screenplay) animate(text string) {
	for range 10 {
		p.show(text, 0.2)
		p.show(strings.NewReplacer("⠋", "⠙", "⬡", "⬢").Replace(text), 0.2)
	}
}

// stage plays what leads up to a screen, and returns the states that the whole must give.
func (p *screenplay) stage(s, idle, working described) []string {
	p.show(idle.text, 4)
	switch s.kind {
	case "idle":
		return []string{"idle"}
	case "working":
		p.animate(s.text)
		return []string{"idle", "working"}
	case "waiting":
		p.show(s.text, 20)
		return []string{"idle", "waiting"}
	case "draft":
		p.add("i", "some words")
		p.show(s.text, 20)
		return []string{"idle"}
	}
	p.add("i", "tidy the parser\r")
	p.animate(working.text)
	p.show(s.text, 8)
	switch s.kind {
	case "still working":
		p.now += 60
		return []string{"idle", "working"}
	case "interrupted":
		return []string{"idle", "working", "idle"}
	}
	return []string{"idle", "working", s.kind}
}

func (p *screenplay) replay(t *testing.T, agent string) wrap.Explanation {
	t.Helper()
	header := `{"version":2,"width":80,"height":40,"timestamp":1700000000}` + "\n"
	last, err := wrap.Replay{
		Recording: strings.NewReader(header + p.cast.String()), Agent: agent, StopAt: time.Duration(p.now * float64(time.Second)),
	}.Run(wrap.DefaultOptions())
	if err != nil {
		t.Fatal(err)
	}
	return last
}

func eachDescribed(t *testing.T, vary func(string) string, check func(t *testing.T, r staged)) {
	for _, agent := range []string{"amp", "antigravity", "cursor", "devin", "droid"} {
		screens := readDescribed(t, filepath.Join("..", "testdata", "screens", agent+".txt"))
		first := func(kind string) described {
			return screens[slices.IndexFunc(screens, func(s described) bool { return s.kind == kind })]
		}
		for _, s := range screens {
			t.Run(agent+"/"+s.title, func(t *testing.T) {
				p := screenplay{vary: vary}
				want := p.stage(s, first("idle"), first("working"))
				check(t, staged{p.replay(t, agent), s.kind, want})
			})
		}
	}
}

type staged struct {
	wrap.Explanation
	kind string
	want []string
}

func checkStaged(t *testing.T, r staged) {
	var got []string
	for _, change := range r.Changes {
		got = append(got, string(change.State))
	}
	if got = slices.Compact(got); !slices.Equal(got, r.want) {
		t.Errorf("states are %v, the last by %s; want %v", got, r.Reason, r.want)
	}
	if (r.kind == "working" || r.kind == "waiting") && !strings.HasPrefix(r.Rule, r.Agent+".") {
		t.Errorf("decided by %s, which is no rule of %s", r.Reason, r.Agent)
	}
}

func withoutCursor(text string) string { return strings.ReplaceAll(text, "‸", "") }

func TestDescribedAgents(t *testing.T) {
	eachDescribed(t, func(text string) string { return text }, checkStaged)
}

func TestDescribedAgentsWithHiddenCursor(t *testing.T) { eachDescribed(t, withoutCursor, checkStaged) }

// With no prompt to part them, the generic rules take a quoted dialog for a real one.
// An agent's own markers must still be found, and still not in a draft or a reply.
func TestDescribedAgentsWithUnknownPrompt(t *testing.T) {
	topEdge := regexp.MustCompile(`(?m)^ *([╭┌]─[^ ].*|▄+)\n|^─+\n([>❭] .*‸)`)
	vary := func(text string) string { return withoutCursor(topEdge.ReplaceAllString(text, "$2")) }
	eachDescribed(t, vary, func(t *testing.T, r staged) {
		if r.kind == "working" || r.kind == "still working" || r.kind == "waiting" {
			checkStaged(t, r)
		}
		for _, change := range r.Changes {
			if strings.HasPrefix(change.Reason, "screen:"+r.Agent+".") && !slices.Contains(r.want, string(change.State)) {
				t.Errorf("%s says %s; want only %v", change.Reason, change.State, r.want)
			}
		}
	})
}
