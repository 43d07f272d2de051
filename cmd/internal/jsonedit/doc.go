// Package jsonedit changes single values of a JSON file with comments, and leaves every other byte as it is.
package jsonedit

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

const (
	maxDepth = 64
	// maxContainers bounds the recursion of the parser, which has no limit of its own.
	maxContainers = 50_000
	whitespace    = " \t\r\n"
	bom           = "\ufeff"
)

// Path leads to a value: a string is an object's key, an int a place in an array.
type Path []any

// Child is the path of one of this value's items.
func (p Path) Child(steps ...any) Path { return append(p[:len(p):len(p)], steps...) }

func (p Path) String() string {
	names := make([]string, len(p))
	for i, step := range p {
		names[i] = fmt.Sprint(step)
	}
	return strings.Join(names, ".")
}

// Doc is a JSON object with its text. A blank text counts as an empty object.
type Doc struct {
	text string
	root *hujson.Value
}

// Parse reads an object, which may have a BOM, comments and trailing commas.
func Parse(text string) (*Doc, error) {
	doc := &Doc{}
	return doc, doc.reset(text)
}

func (d *Doc) reset(text string) error {
	d.text, d.root = text, nil
	if strings.HasPrefix(text, bom) {
		// Spaces keep the offsets.
		text = strings.Repeat(" ", len(bom)) + text[len(bom):]
	}
	if strings.Trim(text, whitespace) == "" {
		return nil
	}
	if strings.Count(text, "{")+strings.Count(text, "[") > maxContainers {
		return fmt.Errorf("it is nested too deeply or has too many objects and lists; the limit is %d", maxContainers)
	}
	// The parser wants a newline after a last comment.
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		return fmt.Errorf("it is not valid JSON (%s); mend it first", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if root.Value.Kind() != '{' {
		return errors.New("it holds no JSON object; mend it first")
	}
	if tooDeep(&root, 1) {
		return fmt.Errorf("it is nested deeper than the limit of %d levels", maxDepth)
	}
	d.root = &root
	return nil
}

func tooDeep(value *hujson.Value, depth int) bool {
	for _, item := range items(value) {
		if depth > maxDepth || tooDeep(item.value, depth+1) {
			return true
		}
	}
	return false
}

// Text is the document as it now stands.
func (d *Doc) Text() string { return d.text }

// Has reports whether there is a value at the path. A nil Doc has none.
func (d *Doc) Has(path Path) bool { return d.find(path) != nil }

// Len counts the items of the object or array at the path.
func (d *Doc) Len(path Path) int { return len(items(d.find(path))) }

// Keys lists the keys of the object at the path.
func (d *Doc) Keys(path Path) []string {
	var keys []string
	for _, item := range items(d.find(path)) {
		if key, ok := item.step.(string); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// Scalar is the string, bool or float64 at the path, or nil.
func (d *Doc) Scalar(path Path) any {
	var scalar any
	if value := d.find(path); value != nil {
		if literal, ok := value.Value.(hujson.Literal); ok {
			_ = json.Unmarshal(literal, &scalar)
		}
	}
	return scalar
}

func (d *Doc) raw(value *hujson.Value) string { return d.text[value.StartOffset:value.EndOffset] }

func (d *Doc) find(path Path) *hujson.Value {
	if d == nil {
		return nil
	}
	value := d.root
	for _, step := range path {
		all := items(value)
		i := indexOf(all, step)
		if i < 0 {
			return nil
		}
		value = all[i].value
	}
	return value
}

// item is a member of an object or an element of an array.
type item struct {
	step any
	// first is the member's name or the element itself.
	first, value *hujson.Value
}

// comma is the offset of the comma after an item that has one.
func (it item) comma() int { return it.value.EndOffset + len(it.value.AfterExtra) }

func items(container *hujson.Value) []item {
	if container == nil {
		return nil
	}
	var all []item
	switch composite := container.Value.(type) {
	case *hujson.Object:
		for i := range composite.Members {
			member := &composite.Members[i]
			all = append(all, item{member.Name.Value.(hujson.Literal).String(), &member.Name, &member.Value})
		}
	case *hujson.Array:
		for i := range composite.Elements {
			all = append(all, item{i, &composite.Elements[i], &composite.Elements[i]})
		}
	}
	return all
}

// indexOf takes the last of repeated keys, as JavaScript does.
func indexOf(all []item, step any) int {
	for i := len(all) - 1; i >= 0; i-- {
		if all[i].step == step {
			return i
		}
	}
	return -1
}
