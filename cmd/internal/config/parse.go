package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// setting is one key of the file with its value.
type setting struct {
	// typed is the key's path as the file spells it, and path as the options do.
	typed, path []string
	line        int
	value       any
	// kind is the option's type; it is nil if aw has no such option.
	kind reflect.Type
}

func (s setting) name() string { return strings.Join(s.path, ".") }

func parse(text []byte) (document, Problems) {
	var tree map[string]any
	lines, problem := keyLines(text)
	if problem == nil {
		problem = syntaxProblem(text, toml.Unmarshal(text, &tree))
	}
	if problem != nil {
		problem.Message += wholeFileIgnored
		return defaults(), Problems{*problem}
	}
	settings := flatten(setting{kind: reflect.TypeFor[document]()}, tree)
	for i := range settings {
		settings[i].line = lines.of(settings[i].typed)
	}
	slices.SortStableFunc(settings, func(a, b setting) int { return a.line - b.line })
	settings, misspelt := dropMisspelt(settings)
	doc, refused := dropRefused(settings)
	return doc, firstProblems(append(misspelt, refused...))
}

func syntaxProblem(text []byte, err error) *Problem {
	if err == nil {
		return nil
	}
	problem := &Problem{Message: "not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		var column int
		problem.Line, column = decodeErr.Position()
		// The decoder names only the first byte of a curly quote or a no-break space.
		line := bytes.Split(text, []byte("\n"))[problem.Line-1]
		if r, size := utf8.DecodeRune(line[min(column-1, len(line)):]); size > 1 {
			problem.Message = fmt.Sprintf("not valid TOML: %q (%U) is out of place; use plain quotes and spaces", r, r)
		}
	}
	return problem
}

// flatten lists the keys below a table, down to the options and to the first name that is unknown.
func flatten(parent setting, table map[string]any) []setting {
	var settings []setting
	for _, key := range slices.Sorted(maps.Keys(table)) {
		name, kind := member(parent.kind, key)
		s := setting{
			typed: append(slices.Clone(parent.typed), key), path: append(slices.Clone(parent.path), name),
			value: table[key], kind: kind,
		}
		if inner, ok := s.value.(map[string]any); ok && isTable(kind) {
			settings = append(settings, flatten(s, inner)...)
		} else {
			settings = append(settings, s)
		}
	}
	return settings
}

// dropMisspelt takes out the keys that are unknown, repeated in another letter case, or of the wrong type.
func dropMisspelt(settings []setting) (kept []setting, problems Problems) {
	setOn := map[string]int{}
	for _, s := range settings {
		var message string
		if s.kind == nil {
			message = unknownKey(s)
		} else if line, set := setOn[s.name()]; set {
			message = fmt.Sprintf("%q is already set on line %d; remove one of the two", s.name(), line)
		} else if _, err := apply(s); err != nil {
			message = fmt.Sprintf("%q must be %s, not %s", s.name(), describeKind(s.kind), describeValue(s.value))
		}
		if message != "" {
			problems = append(problems, Problem{Line: s.line, Message: message})
			continue
		}
		setOn[s.name()] = s.line
		kept = append(kept, s)
	}
	return kept, problems
}

// dropRefused takes out the values that the options refuse, one by one. They are checked
// together, because some are right only together, such as two keys swapped.
func dropRefused(settings []setting) (document, Problems) {
	var problems Problems
	for len(problems) <= maxProblems {
		doc, err := apply(settings...)
		if err = cmp.Or(err, doc.check()); err == nil {
			return doc, problems
		}
		i := settingAtFault(settings, err)
		if i < 0 {
			return defaults(), append(problems, Problem{Message: err.Error() + wholeFileIgnored})
		}
		problems = append(problems, Problem{Line: settings[i].line, Message: err.Error()})
		settings = slices.Delete(settings, i, i+1)
	}
	return defaults(), problems
}

// optionError is a check's error that names the options at fault, as in "tabs.style".
type optionError interface {
	error
	OptionKeys() []string
}

// settingAtFault returns the index of the first of an error's options that the file sets, or -1.
func settingAtFault(settings []setting, err error) int {
	if bad, ok := errors.AsType[optionError](err); ok {
		for _, key := range bad.OptionKeys() {
			if i := slices.IndexFunc(settings, func(s setting) bool { return s.name() == key }); i >= 0 {
				return i
			}
		}
	}
	return -1
}

// apply lays settings over the defaults.
func apply(settings ...setting) (document, error) {
	tree := map[string]any{}
	for _, s := range settings {
		table := tree
		last := len(s.path) - 1
		for _, key := range s.path[:last] {
			inner, ok := table[key].(map[string]any)
			if !ok {
				inner = map[string]any{}
				table[key] = inner
			}
			table = inner
		}
		table[s.path[last]] = s.value
	}
	doc := defaults()
	text, err := toml.Marshal(tree)
	if err == nil {
		err = toml.Unmarshal(text, &doc)
	}
	return doc, err
}
