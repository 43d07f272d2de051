// Package manual makes the man page and the completions out of kong's model of the commands, so that neither can go stale.
package manual

import (
	_ "embed"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/template"
	"time"

	"aw/emit"

	"github.com/alecthomas/kong"
)

//go:embed page.1.tmpl
var page string

// WritePage writes the man page, as roff.
func WritePage(w io.Writer, app *kong.Application, version string) error {
	tmpl, err := template.New("page").Funcs(template.FuncMap{"text": text, "detail": detail, "flags": ownFlags}).Parse(page)
	if err != nil {
		return err
	}
	return tmpl.Execute(w, map[string]any{
		"App": app, "Commands": app.Leaves(true), "States": emit.States(),
		"Version": version, "Date": time.Now().Format(time.DateOnly),
	})
}

func ownFlags(command *kong.Node) []*kong.Flag {
	return slices.DeleteFunc(slices.Clone(command.Flags), func(flag *kong.Flag) bool { return flag.Hidden })
}

// text keeps roff from reading anything in a line as a request, an escape or a typographer's mark.
func text(line string) string {
	var out strings.Builder
	if strings.HasPrefix(line, ".") {
		out.WriteString(`\&`)
	}
	names := map[rune]string{'\\': `\e`, '-': `\-`, '\'': `\(aq`, '"': `\(dq`, '`': `\(ga`, '~': `\(ti`, '^': `\(ha`}
	for _, r := range line {
		switch {
		case names[r] != "":
			out.WriteString(names[r])
		case r > '~':
			fmt.Fprintf(&out, `\[u%04X]`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// detail sets a command's long help: paragraphs, and indented lines as they are.
func detail(help string) string {
	var out strings.Builder
	previous := ""
	for line := range strings.Lines(help) {
		kind := "prose"
		if strings.TrimSpace(line) == "" {
			kind = ""
		} else if line[0] == ' ' || line[0] == '\t' {
			kind = "example"
		}
		if kind != previous && previous == "example" {
			out.WriteString(".fi\n.RE\n")
		}
		if kind != previous {
			out.WriteString(map[string]string{"prose": ".PP\n", "example": ".PP\n.RS 4\n.nf\n"}[kind])
		}
		if kind != "" {
			out.WriteString(text(strings.TrimSpace(line)) + "\n")
		}
		previous = kind
	}
	if previous == "example" {
		out.WriteString(".fi\n.RE\n")
	}
	return out.String()
}
