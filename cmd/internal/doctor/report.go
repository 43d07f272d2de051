// Package doctor checks a set-up and names the cure for each fault.
package doctor

import (
	"fmt"
	"io"

	"aw/cmd/internal/setup"
	"aw/emit"
)

// maxText bounds a finding, which may repeat a variable or what a terminal has replied.
const maxText = 2000

// Report is what aw doctor --json prints. Only a failure makes it not OK.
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

func (r *Report) pass(name, detail string) { r.add(name, setup.Finding{Detail: detail}) }

func (r *Report) warn(name, detail, cure string) {
	r.add(name, setup.Finding{Level: setup.Warn, Detail: detail, Cure: cure})
}

func (r *Report) fail(name, detail, cure string) {
	r.add(name, setup.Finding{Level: setup.Fail, Detail: detail, Cure: cure})
}

func (r *Report) add(name string, f setup.Finding) {
	status := [...]string{setup.OK: "ok", setup.Warn: "warn", setup.Fail: "fail"}[f.Level]
	r.OK = r.OK && f.Level != setup.Fail
	r.Checks = append(r.Checks, Check{Name: name, Status: status, Detail: emit.Line(f.Detail, maxText), Cure: emit.Line(f.Cure, maxText)})
}

// Print writes one line for each check, with its cure below it.
func (r Report) Print(out io.Writer) {
	for _, check := range r.Checks {
		status := check.Status
		if status == "fail" {
			status = "FAIL"
		}
		fmt.Fprintf(out, "%-5s %-9s %s\n", status, check.Name, check.Detail)
		if check.Cure != "" {
			fmt.Fprintf(out, "%-15s -> %s\n", "", check.Cure)
		}
	}
}
