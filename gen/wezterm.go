package gen

import (
	"regexp"
	"text/template"
)

// WezTerm returns a self-contained Lua module whose table has apply, capture, glyph, color and summary.
func WezTerm(opts HostOptions) (string, error) {
	table, err := opts.table()
	if err != nil {
		return "", err
	}
	parts, err := readParts("wezterm/api.lua", regexp.MustCompile(`(?m)^local \w+ = require\("aw\.(\w+)"\)\n`))
	if err != nil {
		return "", err
	}
	data := map[string]any{"Parts": parts}
	return renderGlue("wezterm/module.lua.tmpl", table, data, template.FuncMap{"lua": luaSyntax().literal})
}
