package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// redraw compares the glue's cost with 100 tabs to its cost with 10. No peer draws tabs.
func redraw(what, unit string, few, many float64) row {
	return row{
		what: what, figure: many / few, figureUnit: "x 10 tabs", limit: 10,
		detail: fmt.Sprintf("%s %s, against %s", digits(many), unit, digits(few)),
	}
}

func glue(b *bench) []row {
	return append(b.luaRedraw(), kittyRedraw())
}

func (b *bench) luaRedraw() []row {
	const what, lua = "Lua redraw of 100 tabs, on the stand-in", "lua5.4"
	if !installed(lua) {
		return []row{{what: what, limit: 10, skipped: "needs " + lua}}
	}
	check(os.WriteFile(b.path("glue.lua"), []byte(b.output(b.aw, "gen", "wezterm")), 0o600))
	var few, many, fewSteps, manySteps float64
	printed := b.output(lua, must(filepath.Abs("testdata/glue/wezterm/bench.lua")), b.path("glue.lua"))
	must(fmt.Sscan(printed, &few, &many, &fewSteps, &manySteps))
	return []row{redraw(what, "us", few, many), redraw("the same in Lua instructions", "instructions", fewSteps, manySteps)}
}

func kittyRedraw() row {
	const what = "kitty redraw of 100 tabs"
	metric, skipped := kittyBenchmark("Redraw")
	if skipped != "" {
		return row{what: what, limit: 10, skipped: skipped}
	}
	return redraw(what, "us", metric("µs/10tabs"), metric("µs/100tabs"))
}

// spinner compares kitty's CPU time with a working agent to that with a title that changes once a second.
func spinner(*bench) []row {
	metric, skipped := kittyBenchmark("Spinner")
	rows := []row{
		{what: "kitty's CPU with a spinner", limit: 2.5, figureUnit: "x a title", skipped: skipped},
		{what: "the same in a window with no focus", limit: 1.2, figureUnit: "x a title", skipped: skipped},
	}
	if skipped == "" {
		rows[0].figure, rows[1].figure = metric("x-focused"), metric("x-unfocused")
	}
	return rows
}

// kittyBenchmark runs a benchmark that lives with the tests of a real kitty. It returns its metrics, or why it was skipped.
func kittyBenchmark(name string) (metric func(unit string) float64, skipped string) {
	printed, err := exec.Command("go", "test", "./cmd/e2e/kitty", "-v", "-run=^$", "-bench="+name, "-benchtime=1x").CombinedOutput()
	if err != nil {
		fail("timing kitty: %w\n%s", err, printed)
	}
	return func(unit string) float64 {
		match := regexp.MustCompile(`([0-9.]+) ` + unit).FindSubmatch(printed)
		if match == nil {
			fail("no %s in kitty's benchmark:\n%s", unit, printed)
		}
		return must(strconv.ParseFloat(string(match[1]), 64))
	}, string(regexp.MustCompile(`needs .*`).Find(printed))
}
