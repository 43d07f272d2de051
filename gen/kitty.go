package gen

import "aw/templates"

// Kitty returns one self-contained Python file that works as kitty's watcher.
func Kitty(opts HostOptions) (string, error) {
	if err := opts.Check(); err != nil {
		return "", err
	}
	return render(templates.FS, "kitty/watcher.py.tmpl", opts, nil)
}
