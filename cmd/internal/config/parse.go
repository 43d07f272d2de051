package config

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// setting is one key of the file with its value.
type setting struct {
	path  []string
	line  int
	value any
	// kind is the option's type; it is nil if aw has no such option.
	kind reflect.Type
}

func (s setting) name() string { return strings.ToLower(strings.Join(s.path, ".")) }

func parse(text []byte) (document, Problems) {
	var tree map[string]any
	lines, problem := keyLines(text)
	if problem == nil {
		problem = syntaxProblem(toml.Unmarshal(text, &tree))
	}
	if problem != nil {
		problem.Message += wholeFileIgnored
		return defaults(), Problems{*problem}
	}
	settings := flatten(nil, tree, reflect.TypeFor[document]())
	for i := range settings {
		settings[i].line = lines.of(settings[i].path)
	}
	slices.SortStableFunc(settings, func(a, b setting) int { return a.line - b.line })
	return accept(settings)
}

func syntaxProblem(err error) *Problem {
	if err == nil {
		return nil
	}
	problem := &Problem{Message: "not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		problem.Line, _ = decodeErr.Position()
	}
	return problem
}

// flatten lists the keys below a table, down to the options and to the first name that is unknown.
func flatten(path []string, table map[string]any, kind reflect.Type) []setting {
	var settings []setting
	for _, key := range slices.Sorted(maps.Keys(table)) {
		s := setting{path: append(slices.Clone(path), key), value: table[key], kind: member(kind, key)}
		if inner, ok := s.value.(map[string]any); ok && isTable(s.kind) {
			settings = append(settings, flatten(s.path, inner, s.kind)...)
		} else {
			settings = append(settings, s)
		}
	}
	return settings
}

// accept applies the settings one at a time, so that a fault is tied to its line and costs only its own key.
func accept(settings []setting) (document, Problems) {
	var accepted []setting
	var problems Problems
	for _, s := range settings {
		s, err := vet(s, accepted)
		if err == nil {
			accepted = append(accepted, s)
			continue
		}
		if len(problems) == maxProblems {
			problems = append(problems, Problem{Line: s.line, Message: "too many faults; the rest of the file is ignored"})
			break
		}
		problems = append(problems, Problem{Line: s.line, Message: err.Error()})
	}
	doc, _ := apply(accepted)
	return doc, problems
}

func vet(s setting, accepted []setting) (setting, error) {
	if s.kind == nil {
		return s, unknownKey(s)
	}
	if i := slices.IndexFunc(accepted, func(other setting) bool { return strings.EqualFold(other.name(), s.name()) }); i >= 0 {
		return s, fmt.Errorf("%q is already set on line %d; remove one of the two", s.name(), accepted[i].line)
	}
	doc, err := apply([]setting{s})
	if err != nil {
		return s, fmt.Errorf("%q must be %s, not %s", s.name(), describeKind(s.kind), describeValue(s.value))
	}
	err = doc.check()
	if word, ok := s.value.(string); ok && err != nil && word != strings.ToLower(word) {
		s.value = strings.ToLower(word)
		if lowered, lowerErr := vet(s, accepted); lowerErr == nil {
			return lowered, nil
		}
	}
	return s, err
}

// apply lays settings over the defaults.
func apply(settings []setting) (document, error) {
	tree := map[string]any{}
	for _, s := range settings {
		table := tree
		last := len(s.path) - 1
		for _, key := range s.path[:last] {
			inner, ok := table[strings.ToLower(key)].(map[string]any)
			if !ok {
				inner = map[string]any{}
				table[strings.ToLower(key)] = inner
			}
			table = inner
		}
		table[strings.ToLower(s.path[last])] = s.value
	}
	doc := defaults()
	text, err := toml.Marshal(tree)
	if err == nil {
		err = toml.Unmarshal(text, &doc)
	}
	return doc, err
}
