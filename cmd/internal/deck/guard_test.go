package deck

import (
	"testing"
	"time"
)

func TestAKeyActsOnlyOnWhatTheUserHasHadTimeToSee(t *testing.T) {
	at := func(ms int) time.Time { return time.UnixMilli(1_700_000_000_000 + int64(ms)) }
	first, second := sight{"row", "1", true}, sight{"row", "2", true}
	for name, c := range map[string]struct {
		before, after func(*guard)
		acts          bool
	}{
		"nothing else happens":           {acts: true},
		"the dialog has just come":       {before: func(g *guard) { g.show(second, at(1500)) }},
		"the user went to that dialog":   {before: func(g *guard) { g.movedAt = at(1490); g.show(second, at(1500)) }, acts: true},
		"the window has just got focus":  {before: func(g *guard) { g.lookAgain(at(1900)) }},
		"the key is held":                {before: func(g *guard) { g.press(input{at: at(1970)}) }},
		"the dialog is replaced at once": {after: func(g *guard) { g.show(second, at(2010)) }},
		"the dialog is drawn again":      {after: func(g *guard) { g.show(first, at(2010)) }, acts: true},
	} {
		var g guard
		g.show(first, at(0))
		if c.before != nil {
			c.before(&g)
		}
		if g.press(input{name: "y", at: at(2000)}); c.after != nil {
			c.after(&g)
		}
		_, early := g.due(at(2020))
		_, acts := g.due(at(3000))
		if _, again := g.due(at(4000)); early || again || acts != c.acts {
			t.Errorf("%s: early %t, in time %t, again %t", name, early, acts, again)
		}
	}
}
