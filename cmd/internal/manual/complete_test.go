package manual

import (
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestComplete(t *testing.T) {
	var cli struct {
		Run struct {
			Log     string   `short:"l"`
			Quiet   bool     `negatable:"" help:"Say less."`
			Command []string `arg:"" passthrough:"partial"`
		} `cmd:"" help:"Run it."`
		Paint struct {
			Side   string   `enum:"left,right" default:"left"`
			Colors []string `arg:""`
		} `cmd:""`
		Ruin struct{} `cmd:"" hidden:""`
	}
	values := func(_ *kong.Node, value *kong.Value) Answer {
		if value.Name == "log" {
			return Answer{Files: true}
		}
		return Words("red", "r\tough\n")
	}
	for line, want := range map[string]string{
		"ru":                 "words\nrun\tRun it\n",
		"run --q":            "words\n--quiet\tSay less\n",
		"run --n":            "words\n--no-quiet\tThe opposite of --quiet\n",
		"run -l ":            "files\n",
		"run --quiet ":       "command 3\n",
		"run --log x vi --q": "command 4\n",
		"run -- -x":          "command 3\n",
		"paint --side r":     "words\nright\t\n",
		"paint --side=l":     "words\n--side=left\t\n",
		"paint red r":        "words\nred\t\nr ough\t\n",
		"nonsense ":          "words\n",
	} {
		if got := Complete(kong.Must(&cli).Model, strings.Split(line, " "), values).String(); got != want {
			t.Errorf("%q: got %q; want %q", line, got, want)
		}
	}
}
