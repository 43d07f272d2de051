package main

import (
	"fmt"
	"slices"
	"time"
)

const rowFormat = "%-40s %9s %9s %9s %9s  %-19s %-7s %s\n"

// row is a line of the table. The figure is what the limit is on.
type row struct {
	what string
	// values has what was measured under each peer, in the unit.
	values map[peer]float64
	unit   string

	figure, limit float64
	figureUnit    string
	// fault says what was wrong, whatever the figure; skipped, why there is none.
	fault, skipped string
	detail         string
}

func printHeader() {
	fmt.Printf(rowFormat, "what", "bare PTY", "script", "tmux", "aw", "figure", "limit", "")
}

func (r row) missed() bool {
	return r.fault != "" || r.skipped == "" && r.figure > r.limit
}

func (r row) print() {
	cells := []any{r.what}
	for _, p := range allPeers {
		if value, ok := r.values[p]; ok {
			cells = append(cells, digits(value)+" "+r.unit)
		} else {
			cells = append(cells, "-")
		}
	}
	figure, verdict := digits(r.figure)+r.figureUnit, "ok"
	switch {
	case r.missed():
		verdict = "MISSED " + r.fault
	case r.skipped != "":
		figure, verdict = "-", "skipped: "+r.skipped
	}
	if r.detail != "" {
		verdict += " (" + r.detail + ")"
	}
	fmt.Printf(rowFormat, append(cells, figure, fmt.Sprint(r.limit), verdict)...)
}

func digits(value float64) string {
	switch {
	case value >= 100:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.2f", value)
}

// samples has each peer's results, in the order of the rounds.
type samples map[peer][]float64

func (s samples) medians() map[peer]float64 {
	values := map[peer]float64{}
	for p, results := range s {
		values[p] = median(results)
	}
	return values
}

// againstScript compares aw with script within each round, so that a noisy minute slows both.
func (s samples) againstScript(what, unit string, limit float64) row {
	r := row{what: what, values: s.medians(), unit: unit, limit: limit, figureUnit: "x script"}
	if len(s[script]) == 0 {
		r.skipped = "needs script"
		return r
	}
	r.figure = medianRatio(s[wrapper], s[script])
	return r
}

// absolute is a row whose limit is on aw's own value.
func absolute(what, unit string, values map[peer]float64, limit float64) row {
	return row{what: what, values: values, unit: unit, figure: values[wrapper], figureUnit: " " + unit, limit: limit}
}

func medianRatio(a, b []float64) float64 {
	ratios := make([]float64, len(a))
	for i := range a {
		ratios[i] = a[i] / b[i]
	}
	return median(ratios)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1e3 }

// inTurn orders a round, so that nothing always comes first.
func inTurn[T any](items []T, round int) []T {
	first := round % len(items)
	return slices.Concat(items[first:], items[:first])
}
