package gen

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"
)

// Kitty returns one self-contained Python file that works as kitty's watcher.
func Kitty(opts HostOptions) (string, error) {
	// kitty draws "○" by itself, as a hairline that all but vanishes. It takes the larger circle from the font.
	if glyph, _ := opts.Glyph("idle"); glyph == "○" && opts.Glyphs.Idle == "" {
		opts.Glyphs.Idle = "◯"
	}
	table, err := opts.table()
	if err != nil {
		return "", err
	}
	parts, err := readParts("kitty/watcher.py", regexp.MustCompile(`(?m)^from \.(\w+) import .*\n`))
	if err != nil {
		return "", err
	}
	data := map[string]any{"Imports": hoistImports(parts), "Parts": parts}
	return renderGlue("kitty/watcher.py.tmpl", table, data, template.FuncMap{"python": pythonSyntax().literal})
}

// hoistImports takes the imports out of the parts, and returns each once, __future__'s first.
func hoistImports(parts []part) []string {
	importLine := regexp.MustCompile(`(?m)^((?:from \S+ )?import) (.*)\n+`)
	lines := map[string]bool{}
	for i, p := range parts {
		for _, match := range importLine.FindAllStringSubmatch(p.Code, -1) {
			for name := range strings.SplitSeq(match[2], ", ") {
				lines[match[1]+" "+name] = true
			}
		}
		parts[i].Code = importLine.ReplaceAllString(p.Code, "")
	}
	return slices.Sorted(maps.Keys(lines))
}
