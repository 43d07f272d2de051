package deck

import (
	"errors"
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"aw/emit"
	"aw/gen"
	"aw/wrap"

	"pgregory.net/rapid"
)

// Property tests are seeded, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }

func anyPage(t *rapid.T) *page {
	text := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"claude", "日本語の名前", "\x1b[2J\u202e\n", strings.Repeat("long ", 80)}))
	var agents []wrap.Agent
	sessions := map[int]string{}
	for pid := range rapid.IntRange(0, 40).Draw(t, "agents") {
		agents = append(agents, wrap.Agent{PID: pid + 1, Info: emit.Info{
			State: rapid.SampledFrom(emit.States()).Draw(t, "state").State, Since: 1,
			Name: text.Draw(t, "name"), Cwd: text.Draw(t, "cwd"), Message: text.Draw(t, "message"),
		}})
		if session := rapid.SampledFrom([]string{"", "a", "b"}).Draw(t, "session"); session != "" {
			sessions[pid+1] = session
		}
	}
	return &page{
		glyphs: gen.DefaultHostOptions().Glyph, items: grouped(agents, sessions), preview: text.Draw(t, "screen"),
		width: rapid.IntRange(1, 200).Draw(t, "width"), height: rapid.IntRange(1, 60).Draw(t, "height"),
	}
}

func TestThePageFitsAnySizeAndKeepsTheChosenInView(t *testing.T) {
	style := regexp.MustCompile(`\x1b\[[0-9;]*m`)
	rapid.Check(t, func(t *rapid.T) {
		p := anyPage(t)
		for _, by := range rapid.SliceOfN(rapid.IntRange(-50, 50), 1, 3).Draw(t, "moves") {
			p.move(by)
			p.previewOf = p.picked
			lines := p.lines(time.Now())
			if len(lines) != p.height {
				t.Fatalf("%d lines", len(lines))
			}
			for _, line := range lines {
				if text := style.ReplaceAllString(line, ""); cells(text) > p.width || strings.ContainsFunc(text, unicode.IsControl) {
					t.Fatalf("a line is %q", line)
				}
			}
			chosen := p.chosen()
			marked := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, reverse) })
			if chosen >= 0 && (!p.pickAt(marked) || p.chosen() != chosen) {
				t.Fatalf("a click on line %d misses the chosen item, %d", marked, chosen)
			}
		}
	})
}

func TestAListCutsALongMessageOnlyForATerminal(t *testing.T) {
	message := strings.Repeat("make ↵ 重", 125)
	agents := []wrap.Agent{{PID: 1, Info: emit.Info{State: emit.Waiting, Name: "api", Message: message}}}
	var terminal, pipe strings.Builder
	glyphs := gen.DefaultHostOptions().Glyph
	if err := errors.Join(List(&terminal, agents, glyphs, 80), List(&pipe, agents, glyphs, 0)); err != nil {
		t.Fatal(err)
	}
	if lines := strings.Split(terminal.String(), "\n"); len(lines) != 3 || cells(lines[1]) > 80 || !strings.HasSuffix(lines[1], "…") {
		t.Errorf("a terminal got %q", lines)
	}
	if !strings.HasSuffix(pipe.String(), "  "+message+"\n") {
		t.Errorf("a pipe got %q", pipe.String())
	}
}

func TestTheNextTickIsWhenAnAgeOrACountdownChanges(t *testing.T) {
	now := time.Unix(1000, 0)
	for want, info := range map[time.Duration]emit.Info{
		0:                {},
		50 * time.Second: {Since: 990},
		time.Minute:      {Since: 880},
		5 * time.Second:  {Since: 990, Until: 1125},
	} {
		if got := (&page{items: []item{{agent: wrap.Agent{Info: info}}}}).nextTick(now); got != want {
			t.Errorf("%+v: %v; want %v", info, got, want)
		}
	}
}
