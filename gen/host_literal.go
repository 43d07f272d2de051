package gen

import (
	"fmt"
	"strings"
)

// A table or a list stays on one line up to this many bytes.
const literalWidth = 100

// syntax is how a language writes the values that JSON has. A null is an empty list.
type syntax struct {
	quote            func(string) string
	key              func(string) string
	list             [2]string
	yes, no, indents string
}

func (s syntax) literal(value any) string {
	return s.indented(value, "")
}

func (s syntax) indented(value any, indent string) string {
	var items []string
	brackets, inner := s.list, indent+s.indents
	switch v := value.(type) {
	case string:
		return s.quote(v)
	case float64:
		return fmt.Sprint(int64(v))
	case bool:
		if v {
			return s.yes
		}
		return s.no
	case []any:
		for _, item := range v {
			items = append(items, s.indented(item, inner))
		}
	case map[string]any:
		brackets = [2]string{"{", "}"}
		for key, item := range sorted(v) {
			items = append(items, s.key(key)+s.indented(item, inner))
		}
	}
	if line := strings.Join(items, ", "); len(line) <= literalWidth && !strings.Contains(line, "\n") {
		return brackets[0] + line + brackets[1]
	}
	return brackets[0] + "\n" + inner + strings.Join(items, ",\n"+inner) + ",\n" + indent + brackets[1]
}
