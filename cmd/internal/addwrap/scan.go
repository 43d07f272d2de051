package addwrap

import (
	"slices"
	"strings"
)

// word is one word of shell code, with its quotes, and the offset at which it starts.
type word struct {
	text  string
	start int
}

// scanner reads the part of the syntax that bash, zsh and fish need for finding where commands start.
type scanner struct {
	text string
	fish bool
	at   int
	// unsure is set by syntax that the scanner does not follow, such as a here-document.
	unsure bool
}

// simpleCommands splits code into commands, without the keywords in front of them. Whatever is in quotes or in a
// substitution stays part of its word. It reports false if it could not follow the code.
func simpleCommands(text string, fish bool) (commands [][]word, understood bool) {
	var (
		s         = &scanner{text: text, fish: fish}
		command   []word
		inPattern bool // The words up to the next ) are the patterns of a case.
		inTest    bool // The words up to the next ]] are a condition.
	)
	endCommand := func() {
		if len(command) > 0 && !inTest {
			commands, command = append(commands, command), nil
		}
	}
	for s.skipBlanks(); s.at < len(text); s.skipBlanks() {
		switch {
		case s.atSeparator():
			inPattern = !s.sees(")") && (inPattern || !fish && (s.sees(";;") || s.sees(";&") || s.sees(";|")))
			s.at++
			endCommand()
			continue
		case !fish && len(command) == 0 && s.sees("(") && !s.sees("(("):
			s.at++ // It opens a subshell or a pattern.
			continue
		}
		next := s.word()
		switch {
		case inPattern:
			inPattern = next.text != "esac"
		case len(command) == 0 && s.isKeyword(next.text):
		case !fish && len(command) == 2 && command[0].text == "case":
			command, inPattern = nil, true
		default:
			command = append(command, next)
			inTest = command[0].text == "[[" && next.text != "]]" && (inTest || len(command) == 1)
		}
	}
	endCommand()
	return commands, !s.unsure
}

// isKeyword reports whether a command can follow the word.
func (s *scanner) isKeyword(text string) bool {
	keywords := "if then elif else while until do { ! time noglob nocorrect"
	if s.fish {
		keywords = "if else while begin and or not ! time"
	}
	return slices.Contains(strings.Fields(keywords), text)
}

func (s *scanner) sees(prefix string) bool { return strings.HasPrefix(s.text[s.at:], prefix) }

// skip moves on by some bytes, but not past the end.
func (s *scanner) skip(bytes int) { s.at = min(s.at+bytes, len(s.text)) }

// skipBlanks also skips comments and the ends of continued lines.
func (s *scanner) skipBlanks() {
	for continued := false; ; {
		switch {
		case s.sees(" "), s.sees("\t"):
			s.at++
		case s.sees("\\\n"):
			s.at, continued = s.at+2, true
		case s.sees("#"):
			comment, _, _ := strings.Cut(s.text[s.at:], "\n")
			s.at += len(comment)
			if s.fish && continued {
				s.skip(1) // In fish, a comment does not end a continued line.
			}
		default:
			return
		}
	}
}

func (s *scanner) atSeparator() bool {
	char := s.text[s.at]
	if (char == '&' || char == '|') && s.at > 0 && strings.IndexByte("<>", s.text[s.at-1]) >= 0 {
		return false // It is part of a redirection, as in 2>&1.
	}
	if char == '&' && s.fish && s.at+1 < len(s.text) {
		return strings.IndexByte(" \t\n;&|", s.text[s.at+1]) >= 0 // In fish, a&b is one word.
	}
	return strings.IndexByte("\n;&|)", char) >= 0 && !s.sees("&>")
}

func (s *scanner) word() word {
	start := s.at
	for s.at < len(s.text) && !s.sees(" ") && !s.sees("\t") && !s.atSeparator() {
		s.skipPart()
	}
	return word{s.text[start:s.at], start}
}

// skipPart moves over one character, or over all that the character opens.
func (s *scanner) skipPart() {
	switch {
	case s.sees(`\`):
		s.skip(2)
	case s.sees("<<<"):
		s.at += 3
	case s.sees("<<"):
		s.at, s.unsure = s.at+2, true
	case s.sees("$'") && !s.fish:
		s.at++
		s.skipQuoted("'", true)
	case s.sees("'"):
		s.skipQuoted("'", s.fish)
	case s.sees(`"`):
		s.skipQuoted(`"`, true)
	case s.sees("`") && !s.fish:
		s.skipQuoted("`", true)
	case s.sees("("):
		s.skipNested(")")
	case s.sees("${"), s.sees("{") && s.fish:
		s.skipNested("}")
	default:
		s.at++
	}
}

func (s *scanner) skipQuoted(quote string, hasEscapes bool) {
	for s.at++; s.at < len(s.text) && !s.sees(quote); {
		switch {
		case hasEscapes && s.sees(`\`):
			s.skip(2)
		case quote == `"` && s.sees("$("):
			s.at++
			s.skipPart()
		case quote == `"` && !s.fish && (s.sees("${") || s.sees("`")):
			s.skipPart()
		default:
			s.at++
		}
	}
	s.close(quote)
}

func (s *scanner) skipNested(closer string) {
	for s.at++; s.at < len(s.text) && !s.sees(closer); s.skipPart() {
		// A comment or a case's pattern can hold a bracket that closes nothing.
		startsWord := strings.IndexByte(" \t\n(;&|", s.text[s.at-1]) >= 0
		if startsWord && (s.sees("#") || !s.fish && s.sees("case ")) {
			s.unsure = true
		}
	}
	s.close(closer)
}

func (s *scanner) close(closer string) {
	s.unsure = s.unsure || !s.sees(closer)
	s.skip(1)
}
