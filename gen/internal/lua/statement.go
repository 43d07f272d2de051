package lua

import (
	"fmt"
	"slices"
)

// maxDepth is about where Lua itself gives up.
const maxDepth = 200

// parser builds no tree. After its first error it sees only the end token, so that every rule winds up.
type parser struct {
	source string
	tokens []token
	err    error

	depth     int
	functions int // how many enclose the next token
	returns   int // those that leave the chunk
}

func parse(source string, tokens []token) (Ending, error) {
	p := &parser{source: source, tokens: tokens}
	ending := p.block()
	if p.peek().kind != end {
		p.fail("the end of the file")
	}
	if p.returns > 1 || p.returns == 1 && ending == NoReturn {
		ending = EarlyReturn
	}
	return ending, p.err
}

func (p *parser) peek() token { return p.tokens[0] }

func (p *parser) at(values ...string) bool { return slices.ContainsFunc(values, p.peek().is) }

func (p *parser) accept(values ...string) bool {
	return p.at(values...) && p.acceptKind(symbol)
}

func (p *parser) acceptKind(k kind) bool {
	found := p.peek().kind == k
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

func (p *parser) expect(value string) {
	if !p.accept(value) {
		p.fail(fmt.Sprintf("%q", value))
	}
}

func (p *parser) name() {
	if !p.acceptKind(name) {
		p.fail("a name")
	}
}

func (p *parser) fail(expected string) {
	if p.err == nil {
		p.err = errorAt(p.source, p.peek().offset, "expected "+expected)
	}
	p.tokens = p.tokens[len(p.tokens)-1:]
}

// nest counts a level of recursion until the returned function is called.
func (p *parser) nest() func() {
	if p.depth++; p.depth > maxDepth {
		p.fail("less nesting")
	}
	return func() { p.depth-- }
}

func (p *parser) atBlockEnd() bool {
	return p.peek().kind == end || p.at("end", "else", "elseif", "until")
}

func (p *parser) block() Ending {
	defer p.nest()()
	for !p.atBlockEnd() {
		if p.accept("return") {
			return p.returned()
		}
		p.statement()
	}
	return NoReturn
}

func (p *parser) blockUntil(closer string) {
	p.block()
	p.expect(closer)
}

func (p *parser) returned() Ending {
	if p.atBlockEnd() || p.accept(";") {
		return NoReturn
	}
	if p.functions == 0 {
		p.returns++
	}
	single := p.expressions()
	switch {
	case p.accept(";"):
		return Semicolon
	case single:
		return Open
	}
	return Compound
}

func (p *parser) statement() {
	switch {
	case p.accept(";", "break"):
	case p.accept("::"):
		p.name()
		p.expect("::")
	case p.accept("goto"):
		p.name()
	case p.accept("do"):
		p.blockUntil("end")
	case p.accept("while"):
		p.expression()
		p.expect("do")
		p.blockUntil("end")
	case p.accept("repeat"):
		p.blockUntil("until")
		p.expression()
	case p.accept("if"):
		p.conditional()
	case p.accept("for"):
		p.loop()
	case p.accept("function"):
		p.names(".")
		if p.accept(":") {
			p.name()
		}
		p.functionBody()
	case p.accept("local"):
		p.local()
	default:
		p.callOrAssignment()
	}
}

func (p *parser) names(separator string) {
	for p.name(); p.accept(separator); {
		p.name()
	}
}

func (p *parser) conditional() {
	for more := true; more; more = p.accept("elseif") {
		p.expression()
		p.expect("then")
		p.block()
	}
	if p.accept("else") {
		p.block()
	}
	p.expect("end")
}

func (p *parser) loop() {
	p.name()
	if p.accept("=") {
		p.expression()
		p.expect(",")
		p.expression()
		if p.accept(",") {
			p.expression()
		}
	} else {
		if p.accept(",") {
			p.names(",")
		}
		p.expect("in")
		p.expressions()
	}
	p.expect("do")
	p.blockUntil("end")
}

func (p *parser) local() {
	if p.accept("function") {
		p.name()
		p.functionBody()
		return
	}
	for more := true; more; more = p.accept(",") {
		p.name()
		if p.accept("<") {
			p.name()
			p.expect(">")
		}
	}
	if p.accept("=") {
		p.expressions()
	}
}

func (p *parser) callOrAssignment() {
	target := p.suffixed()
	if target == call && !p.at(",", "=") {
		return
	}
	for target == variable && p.accept(",") {
		target = p.suffixed()
	}
	if target != variable {
		p.fail("a variable or a call")
	}
	p.expect("=")
	p.expressions()
}
