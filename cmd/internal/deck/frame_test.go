package deck

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/panes"
	"aw/cmd/internal/roster"
	"aw/cmd/internal/styled"
	"aw/emit"
	"aw/wrap"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func anyPage(t *rapid.T) *page {
	p := &page{width: rapid.IntRange(1, 200).Draw(t, "width"), height: rapid.IntRange(1, 60).Draw(t, "height")}
	p.glyphs = func(string) (string, string) { return "◆", "#f5a30a" }
	words := rapid.SampledFrom([]string{"", "api", "日本語のブランチ", strings.Repeat("long ", 60)})
	var s roster.Sightings
	for i := range rapid.IntRange(1, 12).Draw(t, "agents") {
		info := emit.Info{
			State: emit.Waiting, Name: fmt.Sprint("agent", i), Episode: fmt.Sprintf("%012d-1", i),
			Title: words.Draw(t, "title"), Branch: words.Draw(t, "branch"), Message: words.Draw(t, "message"),
		}
		s.Agents = append(s.Agents, wrap.Agent{Info: info, PID: i})
		if i%3 == 0 {
			s.Tabs = append(s.Tabs, panes.Tab{Host: "kitty", Number: i, Title: words.Draw(t, "tab")})
		}
		tab, area := &s.Tabs[i/3], panes.Area{Left: i % 3 * 40, Width: rapid.IntRange(0, 40).Draw(t, "columns"), Height: 24}
		tab.Panes = append(tab.Panes, panes.Pane{ID: fmt.Sprint(i), Area: area, Records: []panes.Record{{Record: emit.Record{Info: info}}}})
	}
	p.list.Rows = roster.Merge(s, nil, time.Now())
	p.move(rapid.IntRange(1, 12).Draw(t, "choice"), time.Now())
	p.remark.text = words.Draw(t, "remark")
	return p
}

func TestAFrameFitsAndOffersYesOnlyForAWholeDialog(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, screen, request := anyPage(t), []string{"the transcript"}, ""
		for range rapid.IntRange(1, 20).Draw(t, "lines") {
			line := strings.Repeat("ΩΩΩ ", rapid.IntRange(1, 30).Draw(t, "words"))
			screen, request = append(screen, "  "+line), request+line
		}
		dialog := &wrap.Dialog{Episode: "e", Top: 1, Answers: []string{"yes", "no", "1", "2"}}
		p.preview = preview{loaded: true, view: wrap.View{Dialog: dialog}, lines: styled.Parse(screen, false)}
		f, text := p.frame(time.Now()), ""
		for _, line := range f.lines {
			if text += line.Plain() + "\n"; line.Width() > p.width {
				t.Fatalf("%q is too wide", line.Plain())
			}
		}
		isWhole := strings.Count(text, "Ω") == strings.Count(request, "Ω")
		if len(f.lines) != p.height || !isWhole && (f.sight.whole || strings.Contains(text, " y  yes")) {
			t.Fatalf("with %+v, the frame is:\n%s", f.sight, text)
		}
	})
}

func TestAMapIsToScaleAndHasEveryPane(t *testing.T) {
	all := []panes.Pane{
		{Area: panes.Area{Width: 149, Height: 40}},
		{Area: panes.Area{Left: 150, Width: 50, Height: 37}},
		{Area: panes.Area{Left: 150, Top: 38, Width: 50, Height: 2}},
	}
	dots := dotsOf(all, 8)
	if !slices.Equal(dots[0], []int{0, 0, 0, 0, 0, 0, 1, 1}) || !slices.Equal(dots[3], []int{0, 0, 0, 0, 0, 0, 2, 2}) || dots[2][7] != 1 {
		t.Errorf("got %v", dots)
	}
}
