package gen

import (
	"fmt"
	"strings"
	"unicode"
)

// quoteLua writes a string literal for Lua 5.3 and later.
func quoteLua(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r == '\n':
			out.WriteString(`\n`)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			fmt.Fprintf(&out, `\u{%x}`, r)
		}
	}
	out.WriteByte('"')
	return out.String()
}

func luaSyntax() syntax {
	key := func(name string) string { return "[" + quoteLua(name) + "] = " }
	return syntax{quote: quoteLua, key: key, list: [2]string{"{", "}"}, yes: "true", no: "false", indents: "  "}
}
