package lua

import (
	"strconv"
	"strings"
)

func (s *scanner) number() (string, error) {
	start := s.offset
	digit, exponent := isDigit, "eE"
	if s.accept("0x") || s.accept("0X") {
		digit, exponent = isHex, "pP"
	}
	digits := s.take(digit)
	if s.accept(".") {
		digits += s.take(digit)
	}
	valid := digits != ""
	if s.accept(exponent[:1]) || s.accept(exponent[1:]) {
		_ = s.accept("+") || s.accept("-")
		valid = s.take(isDigit) != "" && valid
	}
	touching := s.take(func(c byte) bool { return isLetter(c) || c == '.' })
	if !valid || touching != "" {
		return "", s.fail("malformed number")
	}
	return s.source[start:s.offset], nil
}

// longOpener returns the bracket, such as [==[, that stands at the offset, or "".
func (s *scanner) longOpener() string {
	inner, found := strings.CutPrefix(s.rest(), "[")
	after := strings.TrimLeft(inner, "=")
	if !found || !strings.HasPrefix(after, "[") {
		return ""
	}
	return s.rest()[:len(inner)-len(after)+2]
}

func (s *scanner) longString() (string, error) {
	opener := s.longOpener()
	body, _, closed := strings.Cut(s.rest()[len(opener):], strings.ReplaceAll(opener, "[", "]"))
	if !closed {
		return "", s.fail(opener + " is never closed")
	}
	s.offset += len(body) + 2*len(opener)
	return strings.TrimPrefix(unifyNewlines(body), "\n"), nil
}

func (s *scanner) shortString() (string, error) {
	quote := s.rest()[:1]
	s.offset++
	var value strings.Builder
	for {
		value.WriteString(s.take(func(c byte) bool { return c != quote[0] && c != '\\' && !isNewline(c) }))
		if s.accept(quote) {
			return value.String(), nil
		}
		if !s.accept(`\`) {
			return "", s.fail("unfinished string")
		}
		denoted, valid := s.escape()
		if !valid {
			return "", s.fail("invalid escape in a string")
		}
		value.WriteString(denoted)
	}
}

// escape reads what follows a backslash.
func (s *scanner) escape() (denoted string, valid bool) {
	const letters, meanings = `abfnrtv\"'`, "\a\b\f\n\r\t\v\\\"'"
	for i := range len(letters) {
		if s.accept(letters[i : i+1]) {
			return meanings[i : i+1], true
		}
	}
	switch {
	case s.accept("\r\n"), s.accept("\n\r"), s.accept("\n"), s.accept("\r"):
		return "\n", true
	case s.accept("z"):
		s.take(isSpace)
		return "", true
	case s.accept("x"):
		digits := s.takeAtMost(2, isHex)
		code, err := strconv.ParseUint(digits, 16, 8)
		return string([]byte{byte(code)}), err == nil && len(digits) == 2
	case s.accept("u{"):
		code, err := strconv.ParseUint(s.take(isHex), 16, 31)
		return string(rune(code)), err == nil && s.accept("}")
	}
	code, err := strconv.ParseUint(s.takeAtMost(3, isDigit), 10, 8)
	return string([]byte{byte(code)}), err == nil
}

func (s *scanner) takeAtMost(count int, match func(byte) bool) string {
	limit := s.offset + count
	return s.take(func(c byte) bool { return s.offset < limit && match(c) })
}
