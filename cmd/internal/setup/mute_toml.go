package setup

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// tomlMute is a mute in a TOML file: a key, in one of its top-level tables, that is set to false.
//
// TOML has many ways to write one setting, and a string can hold any text. So each edit is only a guess,
// which counts if the file then decodes to what is wanted.
type tomlMute struct{ table, key string }

// maxGuesses bounds how often a file is decoded for one way to edit it.
const maxGuesses = 32

// A guess replaces each match of a pattern in turn, with $1 and the like expanded.
type guess struct{ pattern, replacement string }

func (tomlMute) id() string { return "mute" }

func (m tomlMute) add(text string) (string, error) {
	settings, err := decodeTOML(text)
	if err != nil || m.value(settings) == false {
		return text, err
	}
	table, eol, setting := tomlKey(m.table), lastEOL(text), m.key+" = false"
	if muted, ok := m.set(text, false,
		guess{m.assignment(), "${1}false"},
		guess{`^[ \t]*\[ *` + table + ` *\].*\n`, "${0}" + setting + eol},
		guess{`\A\z`, "[" + m.table + "]" + eol + setting + eol},
		guess{`\z`, eol + "[" + m.table + "]" + eol + setting + eol},
		guess{`^[ \t]*` + table + ` *\.`, m.table + "." + setting + eol + "${0}"},
		guess{`^[ \t]*\[ *` + table + ` *\].*\z`, "${0}" + eol + setting},
		guess{`^([ \t]*` + table + ` *= *\{) *\}`, "${1} " + setting + " }"},
		guess{`^[ \t]*` + table + ` *= *\{`, "${0} " + setting + ","},
	); ok {
		return muted, nil
	}
	return "", fmt.Errorf("aw cannot tell where %s.%s goes; set it to false yourself", m.table, m.key)
}

// remove, like that of mute, needs a record of the earlier text, and keeps a value that the user has changed since.
func (m tomlMute) remove(text string, before *string) (string, error) {
	if before == nil {
		return text, nil
	}
	if muted, err := m.add(*before); err == nil && muted == text {
		return *before, nil
	}
	now, err := decodeTOML(text)
	then, _ := decodeTOML(*before)
	if err != nil || m.value(now) != false || m.value(then) == false {
		return text, err
	}
	setting := m.key + ` *= *false`
	guesses := []guess{
		{`^[ \t]*(` + m.table + `\.)?` + setting + `[ \t]*(\r?\n|\z)`, ""},
		{` ` + setting + `[, ]`, ""},
	}
	if header := `\[` + m.table + `\]\r?\n`; then[m.table] == nil || !regexp.MustCompile(header).MatchString(*before) {
		guesses = slices.Insert(guesses, 0, guess{`(\A|\r?\n)` + header + setting + `\r?\n`, ""})
	}
	for _, match := range regexp.MustCompile(m.assignment()).FindAllStringSubmatch(*before, maxGuesses) {
		guesses = append(guesses, guess{m.assignment(), "${1}" + strings.ReplaceAll(match[2], "$", "$$")})
	}
	if restored, ok := m.set(text, m.value(then), guesses...); ok {
		return restored, nil
	}
	return text, nil // The user has rewritten the setting, so it is theirs.
}

func (m tomlMute) inspect(text string) (bool, error) {
	settings, err := decodeTOML(text)
	return m.value(settings) == false, err
}

// assignment matches the key, and then its value, which is a boolean or a list of words.
func (m tomlMute) assignment() string {
	return `(` + tomlKey(m.key) + `[ \t]*=[ \t]*)(true|false|\[(?:#.*|[^\]#])*\])`
}

func tomlKey(name string) string { return `["']?\b` + name + `\b["']?` }

// set returns the first guess that gives the key a value, or takes it out for nil, and changes nothing else.
func (m tomlMute) set(text string, value any, guesses ...guess) (string, bool) {
	others, _ := decodeTOML(text)
	m.drop(others)
	body := strings.TrimPrefix(text, bom)
	mark := strings.TrimSuffix(text, body)
	for _, g := range guesses {
		pattern := regexp.MustCompile("(?m)" + g.pattern)
		for _, at := range pattern.FindAllStringSubmatchIndex(body, maxGuesses) {
			edited := mark + body[:at[0]] + string(pattern.ExpandString(nil, g.replacement, body, at)) + body[at[1]:]
			got, err := decodeTOML(edited)
			if err == nil && reflect.DeepEqual(m.value(got), value) && reflect.DeepEqual(m.drop(got), others) {
				return edited, true
			}
		}
	}
	return "", false
}

func (m tomlMute) value(settings map[string]any) any {
	table, _ := settings[m.table].(map[string]any)
	return table[m.key]
}

// drop deletes the key, and its table if that is then empty.
func (m tomlMute) drop(settings map[string]any) map[string]any {
	if table, ok := settings[m.table].(map[string]any); ok {
		if delete(table, m.key); len(table) == 0 {
			delete(settings, m.table)
		}
	}
	return settings
}

func decodeTOML(text string) (map[string]any, error) {
	settings := map[string]any{}
	if err := toml.Unmarshal([]byte(strings.TrimPrefix(text, bom)), &settings); err != nil {
		return nil, fmt.Errorf("it is not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
	}
	return settings, nil
}
