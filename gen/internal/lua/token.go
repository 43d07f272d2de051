// Package lua reads enough of Lua 5.4 to tell what can be added to a config without changing its meaning.
package lua

import (
	"fmt"
	"strings"
)

type kind int

const (
	end kind = iota
	name
	number
	text
	symbol // a keyword, an operator or punctuation
)

type token struct {
	kind   kind
	value  string // of a string literal, what it denotes
	offset int
}

const (
	keywords = " and break do else elseif end false for function goto if in local nil not or repeat return then true until while "
	// Longer symbols come before their prefixes.
	symbols = "... .. :: << >> // == ~= <= >= + - * / % ^ # & ~ | < > = ( ) { } [ ] ; : , ."
	spaces  = " \t\n\r\v\f"
)

// SyntaxError says where source stops being Lua.
type SyntaxError struct {
	Line   int
	Reason string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

func errorAt(source string, offset int, reason string) error {
	return &SyntaxError{Line: 1 + strings.Count(unifyNewlines(source[:offset]), "\n"), Reason: reason}
}

func unifyNewlines(s string) string {
	return strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n").Replace(s)
}

type scanner struct {
	source string
	offset int
}

// tokenize drops comments and spaces, and closes the list with an end token.
func tokenize(source string) ([]token, error) {
	s := &scanner{source: source}
	var tokens []token
	for {
		if err := s.skipBlanks(); err != nil {
			return nil, err
		}
		start := s.offset
		kind, value, err := s.next()
		if err != nil {
			return nil, err
		}
		if tokens = append(tokens, token{kind, value, start}); kind == end {
			return tokens, nil
		}
	}
}

func (s *scanner) rest() string { return s.source[s.offset:] }

func (s *scanner) fail(reason string) error { return errorAt(s.source, s.offset, reason) }

func (s *scanner) accept(prefix string) bool {
	found := strings.HasPrefix(s.rest(), prefix)
	if found {
		s.offset += len(prefix)
	}
	return found
}

// take consumes the longest run of matching bytes.
func (s *scanner) take(match func(byte) bool) string {
	start := s.offset
	for s.offset < len(s.source) && match(s.source[s.offset]) {
		s.offset++
	}
	return s.source[start:s.offset]
}

func (s *scanner) skipBlanks() error {
	for s.take(isSpace); s.accept("--"); s.take(isSpace) {
		if s.longOpener() == "" {
			s.take(func(c byte) bool { return !isNewline(c) })
		} else if _, err := s.longString(); err != nil {
			return err
		}
	}
	return nil
}

func (s *scanner) next() (kind, string, error) {
	rest := s.rest()
	switch {
	case rest == "":
		return end, "", nil
	case isLetter(rest[0]):
		word := s.take(func(c byte) bool { return isLetter(c) || isDigit(c) })
		if strings.Contains(keywords, " "+word+" ") {
			return symbol, word, nil
		}
		return name, word, nil
	case isDigit(rest[0]), len(rest) > 1 && rest[0] == '.' && isDigit(rest[1]):
		value, err := s.number()
		return number, value, err
	case rest[0] == '"', rest[0] == '\'':
		value, err := s.shortString()
		return text, value, err
	case s.longOpener() != "":
		value, err := s.longString()
		return text, value, err
	}
	for candidate := range strings.SplitSeq(symbols, " ") {
		if s.accept(candidate) {
			return symbol, candidate, nil
		}
	}
	return end, "", s.fail(fmt.Sprintf("unexpected %+q", []rune(rest)[0]))
}

func isSpace(c byte) bool   { return strings.IndexByte(spaces, c) >= 0 }
func isNewline(c byte) bool { return c == '\n' || c == '\r' }
func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isHex(c byte) bool     { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isLetter(c byte) bool  { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
