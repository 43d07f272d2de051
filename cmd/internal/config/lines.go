package config

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

const (
	maxDepth = 8
	maxKeys  = 1000
)

// lineIndex has the line on which each key, and each table above it, is first named.
type lineIndex map[string]int

func (index lineIndex) of(path []string) int { return index[strings.Join(path, "\x00")] }

type keyScanner struct {
	text    []byte
	lines   lineIndex
	line    int
	problem *Problem
}

// keyLines finds the keys' lines, and refuses a file past the limits before it is decoded.
// It stops at bad syntax, which the decoder reports better.
func keyLines(text []byte) (lineIndex, *Problem) {
	scanner := keyScanner{text: text, lines: lineIndex{}}
	var parser unstable.Parser
	parser.Reset(text)
	var table []string
	for scanner.problem == nil && parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			scanner.value(scanner.key(table, node), node.Value())
		} else {
			table = scanner.key(nil, node)
		}
	}
	return scanner.lines, scanner.problem
}

func (s *keyScanner) key(parent []string, node *unstable.Node) []string {
	path := slices.Clone(parent)
	for parts := node.Key(); s.withinLimits(path) && parts.Next(); {
		path = append(path, string(parts.Node().Data))
		s.line = 1 + bytes.Count(s.text[:parts.Node().Raw.Offset], []byte("\n"))
		if s.lines.of(path) == 0 {
			s.lines[strings.Join(path, "\x00")] = s.line
		}
	}
	return path
}

func (s *keyScanner) value(path []string, node *unstable.Node) {
	for children := node.Children(); s.withinLimits(path) && children.Next(); {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			s.value(s.key(path, child), child.Value())
		} else {
			s.value(append(slices.Clone(path), "[]"), child)
		}
	}
}

func (s *keyScanner) withinLimits(path []string) bool {
	switch {
	case s.problem != nil:
	case len(path) > maxDepth:
		s.problem = &Problem{Line: s.line, Message: fmt.Sprintf("nested deeper than the limit of %d levels", maxDepth)}
	case len(s.lines) > maxKeys:
		s.problem = &Problem{Line: s.line, Message: fmt.Sprintf("more keys than the limit of %d", maxKeys)}
	}
	return s.problem == nil
}
