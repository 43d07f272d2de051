package control

import (
	"reflect"
	"strings"

	"aw/emit"
)

// maxLine is how many characters are kept of a text from another machine that is meant to be one line.
const maxLine = 4000

// Text drops the control characters, but for those that lay text out.
func Text(text string) string {
	return strings.Map(func(r rune) rune {
		if actsAsKey(r) {
			return -1
		}
		return r
	}, text)
}

// disarm makes each text in a message one plain line, except in a field with the tag `layout:"kept"`, which only its reader can clean.
func disarm(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(emit.Line(v.String(), maxLine))
	case reflect.Pointer:
		disarm(v.Elem())
	case reflect.Map: // The only one is a Place, whose variables would lead aw to run programs.
		v.SetZero()
	case reflect.Slice:
		for i := range v.Len() {
			disarm(v.Index(i))
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if (field.IsExported() || field.Anonymous) && field.Tag.Get("layout") == "" {
				disarm(value)
			}
		}
	default:
	}
}
