package config

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"aw/emit"

	"github.com/agnivade/levenshtein"
)

// maxQuoted bounds how much of the user's text a message repeats.
const maxQuoted = 60

func isTable(kind reflect.Type) bool {
	return kind != nil && (kind.Kind() == reflect.Struct || kind.Kind() == reflect.Map)
}

func fields(kind reflect.Type) map[string]reflect.Type {
	byKey := map[string]reflect.Type{}
	for _, field := range reflect.VisibleFields(kind) {
		if key, _, _ := strings.Cut(field.Tag.Get("toml"), ","); key != "" && key != "-" {
			byKey[key] = field.Type
		}
	}
	return byKey
}

// member looks a key up in a table, in any letter case. The type is nil for an unknown key.
func member(table reflect.Type, key string) (string, reflect.Type) {
	if table.Kind() == reflect.Map {
		return key, table.Elem()
	}
	key = strings.ToLower(key)
	return key, fields(table)[key]
}

// knownKeys lists every table and option by its dotted name.
func knownKeys(prefix string, table reflect.Type) []string {
	var keys []string
	byKey := fields(table)
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		keys = append(keys, prefix+key)
		if byKey[key].Kind() == reflect.Struct {
			keys = append(keys, knownKeys(prefix+key+".", byKey[key])...)
		}
	}
	return keys
}

// unknownKey names the nearest key, which may be in another table: keys often land under the wrong heading.
func unknownKey(s setting) string {
	name := fmt.Sprintf("%.*s", maxQuoted, s.name())
	table, key := splitKey(name)
	_, wantTable := s.value.(map[string]any)
	keys := knownKeys("", reflect.TypeFor[document]())
	if len(s.path) == 3 && s.path[0] == "terminals" {
		keys = knownKeys(table+".", reflect.TypeFor[emit.TerminalOverrides]().Elem())
	}
	distance := func(known string) int {
		knownTable, knownKey := splitKey(known)
		d := 2 * levenshtein.ComputeDistance(key, knownKey)
		if strings.HasPrefix(knownKey, key) || strings.HasPrefix(key, knownKey) {
			d /= 2
		}
		if knownTable != table {
			d += 3
		}
		if wantTable && knownTable != "" {
			d += 2
		}
		return d
	}
	nearest := slices.MinFunc(keys, func(a, b string) int { return distance(a) - distance(b) })
	if nearestTable, nearestKey := splitKey(nearest); nearestTable != table && nearestTable != "" {
		return fmt.Sprintf("unknown key %q; the nearest is %q (%s under [%s])", name, nearest, nearestKey, nearestTable)
	}
	return fmt.Sprintf("unknown key %q; the nearest is %q", name, nearest)
}

func splitKey(name string) (table, key string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

func describeKind(kind reflect.Type) string {
	switch kind.Kind() {
	case reflect.Pointer:
		return describeKind(kind.Elem())
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "text in quotes"
	case reflect.Slice:
		return `a list of texts, such as ["a", "b"]`
	case reflect.Struct, reflect.Map:
		return "a table"
	case reflect.Float32, reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}

func describeValue(value any) string {
	switch value := value.(type) {
	case string:
		return fmt.Sprintf("the text %.*q", maxQuoted, value)
	case []any:
		return "this list"
	case map[string]any:
		return "a table"
	default:
		return fmt.Sprint(value)
	}
}
