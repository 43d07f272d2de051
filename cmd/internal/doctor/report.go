// Package doctor checks a set-up and names the cure for each fault.
package doctor

import (
	"fmt"
	"io"
	"strings"
	"unicode"
)

// The statuses of a check. Only a failure makes the report fail.
const (
	statusOK   = "ok"
	statusWarn = "warn"
	statusFail = "fail"
)

// Report is what aw doctor --json prints.
type Report struct {
	OK     bool    `json:"ok"`
	Checks []Check `json:"checks"`
}

// Check is one finding. Each that is not ok has a cure.
type Check struct {
	Name   string `json:"name"`
	Status string `json:"status"`
	Detail string `json:"detail"`
	Cure   string `json:"cure,omitempty"`
}

func (r *Report) pass(name, detail string) { r.add(name, statusOK, detail, "") }

func (r *Report) warn(name, detail, cure string) { r.add(name, statusWarn, detail, cure) }

func (r *Report) fail(name, detail, cure string) {
	r.OK = false
	r.add(name, statusFail, detail, cure)
}

func (r *Report) add(name, status, detail, cure string) {
	r.Checks = append(r.Checks, Check{Name: name, Status: status, Detail: printable(detail), Cure: printable(cure)})
}

// printable keeps escapes in a variable or a terminal's reply from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return ' '
		}
		return r
	}, text)
}

// Print writes a line a check, and its cure below it.
func (r Report) Print(out io.Writer) {
	for _, check := range r.Checks {
		status := check.Status
		if status == statusFail {
			status = "FAIL"
		}
		fmt.Fprintf(out, "%-5s %-9s %s\n", status, check.Name, check.Detail)
		if check.Cure != "" {
			fmt.Fprintf(out, "%-15s -> %s\n", "", check.Cure)
		}
	}
}
