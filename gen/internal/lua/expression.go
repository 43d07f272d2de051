package lua

// shape is what a prefix expression may be used as.
type shape int

const (
	parenthesized shape = iota
	variable
	call
)

// expressions reports whether the list is a single operand.
func (p *parser) expressions() (single bool) {
	for single = p.expression(); p.accept(","); single = false {
		p.expression()
	}
	return single
}

// expression reports whether it has no binary operator. Precedence does not bear on what is valid.
func (p *parser) expression() (single bool) {
	defer p.nest()()
	p.operand()
	for single = true; p.acceptBinaryOperator(); single = false {
		p.operand()
	}
	return single
}

func (p *parser) acceptBinaryOperator() bool {
	return p.accept("or", "and", "<", ">", "<=", ">=", "~=", "==", "|", "~", "&", "<<", ">>", "..", "+", "-", "*", "/", "//", "%", "^")
}

func (p *parser) operand() {
	for p.at("not", "-", "#", "~") {
		p.acceptKind(symbol)
	}
	switch {
	case p.acceptKind(number), p.acceptKind(text), p.accept("nil", "true", "false", "..."):
	case p.accept("function"):
		p.functionBody()
	case p.accept("{"):
		p.fields()
	default:
		p.suffixed()
	}
}

func (p *parser) suffixed() shape {
	result := variable
	if p.accept("(") {
		p.expressionUntil(")")
		result = parenthesized
	} else {
		p.name()
	}
	for {
		switch {
		case p.accept("."):
			p.name()
			result = variable
		case p.accept("["):
			p.expressionUntil("]")
			result = variable
		case p.accept(":"):
			if p.name(); !p.acceptArguments() {
				p.fail("arguments")
			}
			result = call
		case p.acceptArguments():
			result = call
		default:
			return result
		}
	}
}

func (p *parser) expressionUntil(closer string) {
	p.expression()
	p.expect(closer)
}

func (p *parser) acceptArguments() bool {
	switch {
	case p.accept("{"):
		p.fields()
	case p.accept("("):
		if !p.at(")") {
			p.expressions()
		}
		p.expect(")")
	default:
		return p.acceptKind(text)
	}
	return true
}

// fields reads a table from after its opening brace.
func (p *parser) fields() {
	for more := true; more && !p.at("}"); more = p.accept(",", ";") {
		if p.accept("[") {
			p.expressionUntil("]")
			p.expect("=")
		} else if p.peek().kind == name && p.tokens[1].is("=") {
			p.tokens = p.tokens[2:]
		}
		p.expression()
	}
	p.expect("}")
}

func (p *parser) functionBody() {
	p.expect("(")
	for more := !p.at(")"); more && !p.accept("..."); more = p.accept(",") {
		p.name()
	}
	p.expect(")")
	p.functions++
	p.blockUntil("end")
	p.functions--
}
