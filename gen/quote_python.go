package gen

import (
	"strconv"
	"strings"
)

// quotePython writes a string literal. For valid UTF-8, each of Go's escapes means the same in Python.
func quotePython(text string) string {
	return strconv.Quote(strings.ToValidUTF8(text, "\uFFFD"))
}

func pythonSyntax() syntax {
	key := func(name string) string { return quotePython(name) + ": " }
	return syntax{quote: quotePython, key: key, list: [2]string{"[", "]"}, yes: "True", no: "False", indents: "    "}
}
