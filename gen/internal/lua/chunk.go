package lua

import (
	"slices"
	"strings"
)

// Ending is how a chunk gives its result.
type Ending int

const (
	// Blank chunks hold only comments and spaces.
	Blank Ending = iota
	// Open chunks end in their only return, of one value that an appended `| x` takes whole as its left operand.
	Open
	// NoReturn chunks do not end in a return of a value.
	NoReturn
	// Semicolon chunks close their last return with one.
	Semicolon
	// Compound chunks return several values, or the result of a binary operator.
	Compound
	// EarlyReturn chunks have a return inside a top-level if, loop or do.
	EarlyReturn
)

// Chunk is a file of Lua.
type Chunk struct {
	Ending Ending
	// Bare is set for a lone expression, which WezTerm reads as if return stood before it.
	Bare   bool
	tokens []token
}

// Parse checks the grammar, though not labels, attributes or Lua's limits. Its error is a *SyntaxError.
func Parse(source string) (Chunk, error) {
	tokens, err := tokenize(source)
	if err != nil || len(tokens) == 1 {
		return Chunk{}, err
	}
	if ending, err := parse(source, slices.Concat([]token{{kind: symbol, value: "return"}}, tokens)); err == nil {
		return Chunk{Ending: ending, Bare: true, tokens: tokens}, nil
	}
	ending, err := parse(source, tokens)
	return Chunk{Ending: ending, tokens: tokens}, err
}

// Strings lists the values of the string literals.
func (c Chunk) Strings() []string {
	var values []string
	for _, t := range c.tokens {
		if t.kind == text {
			values = append(values, t.value)
		}
	}
	return values
}

// Requires lists the literals given to anything called require: directly, as a field, or through pcall.
func (c Chunk) Requires() []string {
	var modules []string
	for i, t := range c.tokens {
		if t.kind != name || t.value != "require" {
			continue
		}
		argument := c.tokens[i+1]
		if argument.is("(") || argument.is(",") {
			argument = c.tokens[i+2]
		}
		if argument.kind == text {
			modules = append(modules, argument.value)
		}
	}
	return modules
}

// Mentions reports whether one of the words is a name or a whole string literal.
func (c Chunk) Mentions(words ...string) bool {
	return slices.ContainsFunc(c.tokens, func(t token) bool { return t.kind != symbol && slices.Contains(words, t.value) })
}

// Switches gives the last literal true or false that each name or field is set to. It passes over
// the arguments of the functions named, and over the fields of a table whose name has "override" in it.
func (c Chunk) Switches(skippedCalls ...string) map[string]bool {
	switches, skippedDepth := map[string]bool{}, 0
	at := func(i int) token {
		if i < 0 || i >= len(c.tokens) {
			return token{}
		}
		return c.tokens[i]
	}
	for i, t := range c.tokens {
		switch {
		case t.is("(") && (skippedDepth > 0 || slices.Contains(skippedCalls, at(i-1).value)):
			skippedDepth++
		case t.is(")") && skippedDepth > 0:
			skippedDepth--
		case skippedDepth == 0 && t.is("=") && (at(i+1).is("true") || at(i+1).is("false")) && !at(i+2).is("and") && !at(i+2).is("or"):
			key := i - 1
			if at(key).is("]") {
				key--
			}
			if isField := at(key-1).is(".") || at(key-1).is("["); !isField || !strings.Contains(at(key-2).value, "override") {
				switches[at(key).value] = at(i + 1).is("true")
			}
		}
	}
	return switches
}

func (t token) is(value string) bool { return t.kind == symbol && t.value == value }
