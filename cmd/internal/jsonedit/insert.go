package jsonedit

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// Set puts a value under a key, and makes the objects above it that are missing.
func (d *Doc) Set(path Path, value any) error {
	if old := d.find(path); old != nil {
		return d.splice(old.StartOffset, old.EndOffset, encode(value, ""))
	}
	if d.root == nil {
		if err := d.reset(d.text + "{}" + d.eol()); err != nil {
			return err
		}
	}
	parent, key := path[:len(path)-1], fmt.Sprint(path[len(path)-1])
	object := d.find(parent)
	if object == nil {
		return d.Set(parent, map[string]any{key: value})
	}
	if object.Value.Kind() != '{' {
		return fmt.Errorf("%q is not an object; mend it first", parent)
	}
	return d.insert(object, encode(key, ""), value)
}

// Append adds a value to the end of an array, which it makes if it is missing.
func (d *Doc) Append(path Path, value any) error {
	array := d.find(path)
	if array == nil {
		return d.Set(path, []any{value})
	}
	if array.Value.Kind() != '[' {
		return fmt.Errorf("%q is not a list; mend it first", path)
	}
	return d.insert(array, "", value)
}

// insert adds a last item in the layout of its neighbours. Only an object's item has a name.
func (d *Doc) insert(container *hujson.Value, name string, value any) error {
	all, closing := items(container), container.EndOffset-1
	afterItems, comma, trailingComma := container.StartOffset+1, "", ""
	if len(all) > 0 {
		last := all[len(all)-1]
		if afterItems, comma = last.value.EndOffset, ","; last.value.AfterExtra != nil {
			afterItems, comma, trailingComma = last.comma()+1, "", ","
		}
	}
	tail := d.text[afterItems:closing]
	indent, ownLine := d.itemIndent(container, all, tail)
	if !ownLine {
		if name != "" {
			name += ":"
		}
		return d.splice(afterItems, afterItems, comma+name+encode(value, "")+trailingComma)
	}
	if name != "" {
		name += ": "
	}
	lines := strings.ReplaceAll("\n"+name+encode(value, d.indentUnit())+trailingComma, "\n", d.eol()+indent)
	if len(all) == 0 && !strings.Contains(tail, "\n") {
		return d.splice(afterItems, closing, lines+d.eol()+d.indentAt(container.StartOffset))
	}
	comments := tail[:endOfComments(tail)]
	return d.splice(afterItems, afterItems+len(comments), comma+comments+lines)
}

// itemIndent says whether a new item gets a line of its own, and how far that is indented.
func (d *Doc) itemIndent(container *hujson.Value, all []item, tail string) (indent string, ownLine bool) {
	if len(all) > 0 {
		last := all[len(all)-1].first
		return d.indentAt(last.StartOffset), strings.Contains(string(last.BeforeExtra), "\n")
	}
	spread := container == d.root || strings.Contains(d.raw(d.root), "\n")
	return d.indentAt(container.StartOffset) + d.indentUnit(), strings.Contains(tail, "\n") || spread && strings.TrimSpace(tail) == ""
}

// endOfComments finds where the line of the last comment before a closing bracket ends.
func endOfComments(tail string) int {
	end := len(strings.TrimRight(tail, whitespace))
	if line, _, found := strings.Cut(tail[end:], "\n"); found {
		return end + len(strings.TrimSuffix(line, "\r"))
	}
	return end
}

func (d *Doc) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d *Doc) indentUnit() string {
	if all := items(d.root); len(all) > 0 {
		if unit := d.indentAt(all[0].first.StartOffset); unit != "" {
			return unit
		}
	}
	return "  "
}

func (d *Doc) eol() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func (d *Doc) splice(start, end int, text string) error {
	return d.reset(d.text[:start] + text + d.text[end:])
}

func encode(value any, indent string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		panic(err) // Every value is of a type of our own.
	}
	return strings.TrimSuffix(out.String(), "\n")
}
