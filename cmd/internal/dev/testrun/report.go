package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// event is one line of `go test -json`.
type event struct {
	Action, Package, Test, Output string
}

type testID struct{ pkg, name string }

// report prints what plain `go test` would, then the skipped tests and the totals.
func report(events io.Reader, out io.Writer) (skipped int, err error) {
	held := map[testID]string{}
	totals := map[string]int{}
	var skips strings.Builder
	for decoder := json.NewDecoder(events); decoder.More(); {
		var e event
		if err := decoder.Decode(&e); err != nil {
			return 0, err
		}
		id := testID{e.Package, e.Test}
		switch {
		case e.Output == "PASS\n" || strings.HasPrefix(e.Output, "=== ") || strings.HasPrefix(e.Output, "?   \t"):
		case e.Test == "" && e.Action == "fail":
			printUnfinished(out, held, e.Package)
		case e.Test == "":
			fmt.Fprint(out, e.Output)
		case e.Action == "output":
			held[id] += e.Output
		case e.Action == "pass" || e.Action == "fail" || e.Action == "skip":
			totals[e.Action]++
			if e.Action == "fail" {
				fmt.Fprint(out, held[id])
			}
			if e.Action == "skip" {
				fmt.Fprintf(&skips, "SKIP\t%s\t%s: %s\n", e.Package, e.Test, skipReason(held[id]))
			}
			delete(held, id)
		}
	}
	fmt.Fprintf(out, "%s%d passed, %d failed, %d skipped\n", skips.String(), totals["pass"], totals["fail"], totals["skip"])
	return totals["skip"], nil
}

// printUnfinished shows the output of tests that a time-out or a crash cut short.
func printUnfinished(out io.Writer, held map[testID]string, pkg string) {
	for id, output := range held {
		if id.pkg == pkg {
			fmt.Fprintf(out, "--- UNFINISHED: %s\n%s", id.name, output)
			delete(held, id)
		}
	}
}

// skipReason is the last message that a skipped test logged, without its file and line.
func skipReason(output string) string {
	logged, _, _ := strings.Cut(output, "--- SKIP")
	logged = strings.TrimSpace(logged)
	_, reason, _ := strings.Cut(logged[strings.LastIndex(logged, "\n")+1:], ": ")
	return reason
}
