package gen

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"aw/templates"
)

// optionsPart is the part that the generator writes itself.
const optionsPart = "options"

// part is one source file of a host's glue, less the lines with which it imports other parts.
type part struct {
	Name, Code string
}

// readParts returns a file of templates and all the parts that it needs, each after those that it imports.
// importLine matches a whole line that imports a part, and captures the part's name.
func readParts(file string, importLine *regexp.Regexp) ([]part, error) {
	var parts []part
	var add func(name string) error
	add = func(name string) error {
		if name == optionsPart || slices.ContainsFunc(parts, func(p part) bool { return p.Name == name }) {
			return nil
		}
		source, err := fs.ReadFile(templates.FS, path.Join(path.Dir(file), name+path.Ext(file)))
		if err != nil {
			return err
		}
		for _, match := range importLine.FindAllSubmatch(source, -1) {
			if err := add(string(match[1])); err != nil {
				return err
			}
		}
		parts = append(parts, part{name, strings.TrimSpace(importLine.ReplaceAllString(string(source), ""))})
		return nil
	}
	err := add(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	return parts, err
}
