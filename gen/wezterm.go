package gen

import (
	"regexp"
	"text/template"

	"aw/templates"
)

// WezTerm returns a self-contained Lua module whose table has apply, capture, glyph and color.
func WezTerm(opts HostOptions) (string, error) {
	table, err := opts.table()
	if err != nil {
		return "", err
	}
	parts, err := readParts("wezterm/api.lua", regexp.MustCompile(`(?m)^local \w+ = require\("aw\.(\w+)"\)\n`))
	if err != nil {
		return "", err
	}
	data := map[string]any{"Options": table, "Parts": parts}
	return render(templates.FS, "wezterm/module.lua.tmpl", data, template.FuncMap{"lua": luaSyntax().literal})
}
