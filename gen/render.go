// Package gen writes the glue with which terminals, tmux, shells and agents speak aw's protocol.
package gen

import (
	"io/fs"
	"path"
	"strings"
	"text/template"

	"aw/emit"

	sprig "github.com/go-task/slim-sprig/v3"
)

// render executes one template. The slim build of sprig leaves out the libraries that would slow the start of every command.
// Beside sprig's functions and the given ones, it can call
// `states` (the table of states) and `include "NAME"` (a file of its own folder, as it is).
func render(files fs.FS, name string, data any, funcs template.FuncMap) (string, error) {
	common := template.FuncMap{
		"states": emit.States,
		"include": func(sibling string) (string, error) {
			text, err := fs.ReadFile(files, path.Join(path.Dir(name), sibling))
			return string(text), err
		},
	}
	tmpl, err := template.New(path.Base(name)).Option("missingkey=error").
		Funcs(sprig.HermeticTxtFuncMap()).Funcs(common).Funcs(funcs).ParseFS(files, name)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	if err := tmpl.Execute(&out, data); err != nil {
		return "", err
	}
	return out.String(), nil
}
