package config

import (
	"fmt"
	"slices"
	"strings"
)

const (
	maxProblems      = 20
	wholeFileIgnored = "; using the defaults until the file is mended"
)

// Problem is one fault in the config file.
type Problem struct {
	File string
	// Line is 0 for a fault of the whole file.
	Line    int
	Message string
}

func (p Problem) Error() string {
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.File, p.Message)
	}
	return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Message)
}

// Problems is the error of Load: the file's faults in the order of their lines.
type Problems []Problem

func (problems Problems) Error() string {
	lines := make([]string, len(problems))
	for i, problem := range problems {
		lines[i] = problem.Error()
	}
	return strings.Join(lines, "\n    ")
}

func firstProblems(problems Problems) Problems {
	slices.SortStableFunc(problems, func(a, b Problem) int { return a.Line - b.Line })
	if len(problems) > maxProblems {
		return append(problems[:maxProblems], Problem{Line: problems[maxProblems].Line, Message: "more faults follow"})
	}
	return problems
}
