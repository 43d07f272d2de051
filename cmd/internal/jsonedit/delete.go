package jsonedit

import (
	"strings"

	"github.com/tailscale/hujson"
)

// Restore gives a key the value that it has in before, or deletes it if it has none there.
func (d *Doc) Restore(path Path, before *Doc) error {
	now, then := d.find(path), before.find(path)
	if now == nil || then == nil {
		return d.Delete(path, before)
	}
	return d.splice(now.StartOffset, now.EndOffset, before.raw(then))
}

// Delete undoes a Set or an Append. The objects and arrays that this leaves empty go too, unless
// before, the document without the addition, has them. With a nil before only the root stays.
func (d *Doc) Delete(path Path, before *Doc) error {
	parent := path[:len(path)-1]
	all := items(d.find(parent))
	i := indexOf(all, path[len(path)-1])
	if i < 0 {
		return nil
	}
	if err := d.reset(d.without(all, i)); err != nil {
		return err
	}
	container := d.find(parent)
	if !d.isBare(container) {
		return nil
	}
	switch then := before.find(parent); {
	case then != nil && before.isBare(then) && then.Value.Kind() == container.Value.Kind():
		return d.Restore(parent, before)
	case then == nil && len(parent) > 0:
		return d.Delete(parent, before)
	case then == nil && before != nil && strings.Join(strings.Fields(strings.TrimPrefix(d.text, bom)), "") == "{}":
		return d.reset(before.text)
	}
	return nil
}

// isBare reports a container that holds neither an item nor a comment.
func (d *Doc) isBare(value *hujson.Value) bool {
	kind := value.Value.Kind()
	return (kind == '{' || kind == '[') && strings.TrimSpace(d.text[value.StartOffset+1:value.EndOffset-1]) == ""
}

// without is the text less one item, its comma and its line.
func (d *Doc) without(all []item, i int) string {
	gone := all[i]
	head, rest := d.text[:gone.first.StartOffset], d.text[gone.value.EndOffset:]
	if i < len(all)-1 || gone.value.AfterExtra != nil {
		rest = string(gone.value.AfterExtra) + d.text[gone.comma()+1:]
	} else if i > 0 {
		head = head[:all[i-1].comma()] + head[all[i-1].comma()+1:]
	}
	lineAbove, startsLine := strings.CutSuffix(strings.TrimRight(head, " \t"), "\n")
	restOfLine, _, _ := strings.Cut(rest, "\n")
	// Whatever else is on the item's line must not end up in a comment on the line above.
	if startsLine && (strings.TrimSpace(restOfLine) == "" || !strings.Contains(string(gone.first.BeforeExtra), "//")) {
		head = strings.TrimSuffix(lineAbove, "\r")
	}
	return head + rest
}
