package detect

import (
	"hash/maphash"
	"regexp"
	"regexp/syntax"
)

// Pattern is a regular expression in which ^ and $ match at each line. An unset one matches nothing.
// It is for one goroutine.
type Pattern struct{ *expression }

type expression struct {
	source string
	// compiled is nil until the first use. Every new shell reads the rule files, and compiling can be costly.
	compiled *regexp.Regexp
	// recent remembers results by the hash of their text, since most of a screen is the same as in the frame before.
	recent *[remembered]result
}

type result struct {
	hash    uint64
	matched bool
}

const (
	eachLine   = "(?m)"
	remembered = 128
)

var hashSeed = maphash.MakeSeed()

// UnmarshalText checks the pattern.
func (p *Pattern) UnmarshalText(text []byte) error {
	p.expression = &expression{source: string(text)}
	_, err := syntax.Parse(eachLine+p.source, syntax.Perl)
	return err
}

// String returns the pattern as it was written.
func (p Pattern) String() string {
	if !p.isSet() {
		return ""
	}
	return p.source
}

func (p Pattern) isSet() bool { return p.expression != nil }

func (e *expression) re() *regexp.Regexp {
	if e.compiled == nil {
		e.compiled, e.recent = regexp.MustCompile(eachLine+e.source), new([remembered]result)
	}
	return e.compiled
}

func (p Pattern) matches(text string) bool {
	if !p.isSet() {
		return false
	}
	re, hash := p.re(), maphash.String(hashSeed, text)
	known := &p.recent[hash%remembered]
	if known.hash != hash {
		*known = result{hash, re.MatchString(text)}
	}
	return known.matched
}
