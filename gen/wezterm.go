package gen

import "aw/templates"

// WezTerm returns a self-contained Lua module whose table has apply, capture and glyph.
func WezTerm(opts HostOptions) (string, error) {
	if err := opts.Check(); err != nil {
		return "", err
	}
	return render(templates.FS, "wezterm/module.lua.tmpl", opts, nil)
}
