package lua

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func endings() map[string]Ending {
	return map[string]Ending{
		"":                                           Blank,
		"-- return config\n--[==[ ]] ]==]\n":         Blank,
		"return config":                              Open,
		"local c = {}\r\nreturn c\r\n":               Open,
		"return c -- ;":                              Open,
		"return c --[[\n; ]]":                        Open,
		"return { a = b or c; [1] = ';' }":           Open,
		"return require 'x'.y:z{ 1 }":                Open,
		"return (a or b)":                            Open,
		"require 'settings'":                         Open,
		"{ font_size = 0x.8p1 }":                     Open,
		"local function f() return 1 end return f()": Open,
		"local s = [[\nreturn x;]] return s":         Open,
		"local a <const> = 1 ::x:: return a":         Open,
		"return config;":                             Semicolon,
		"return config or {}":                        Compound,
		"return a, b":                                Compound,
		"local c = {}":                               NoReturn,
		"local c = {} return":                        NoReturn,
		"function f() return 1 end":                  NoReturn,
		"do return c end":                            EarlyReturn,
		"if a then return b else return c end":       EarlyReturn,
		"if a then return b end return c":            EarlyReturn,
	}
}

func TestEnding(t *testing.T) {
	for source, want := range endings() {
		if chunk, err := Parse(source); err != nil || chunk.Ending != want {
			t.Errorf("%q: got %v, %v; want %v", source, chunk.Ending, err, want)
		}
	}
}

func TestBare(t *testing.T) {
	for source, want := range map[string]bool{"require 'x'": true, "-- c\n{ a = 1 }": true, "f() g()": false, "return {}": false, "": false} {
		if chunk, _ := Parse(source); chunk.Bare != want {
			t.Errorf("%q: Bare is %v", source, chunk.Bare)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for source, want := range map[string]string{
		"a = 1\r\nb = 'x\n'":              "line 2: unfinished string",
		"\n\n--[=[ ]]":                    "line 3: [=[ is never closed",
		"return c\nc.x = 1":               "line 2: expected the end of the file",
		"a = “x”":                         `line 1: unexpected '\u201c'`,
		"a = 3x":                          "line 1: malformed number",
		`a = "C:\Users"`:                  "line 1: invalid escape in a string",
		"if a then\n":                     `line 2: expected "end"`,
		"a = " + strings.Repeat("{", 1e5): "line 1: expected less nesting",
	} {
		if _, err := Parse(source); err == nil || err.Error() != want {
			t.Errorf("%.30q: got %v; want %s", source, err, want)
		}
	}
}

func TestLiteralsAreNotFoundInComments(t *testing.T) {
	chunk, err := Parse(`require "a" -- require 'no'
		pcall(require, [[b.c]]) w.plugin.require('d\x2de') require(name) f 'g' --[[ 'no' ]]`)
	if err != nil {
		t.Fatal(err)
	}
	if got := chunk.Requires(); !slices.Equal(got, []string{"a", "b.c", "d-e"}) {
		t.Errorf("Requires: %q", got)
	}
	if got := chunk.Strings(); !slices.Equal(got, []string{"a", "b.c", "d-e", "g"}) {
		t.Errorf("Strings: %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for source := range endings() {
		f.Add(source)
	}
	f.Add("for i = 1, 2 do x = '\\u{41}\\z \\65\\\n' end for k, v in p do repeat goto a until 1e-3 end return ...")
	f.Fuzz(func(t *testing.T, source string) {
		chunk, err := Parse(source)
		if err != nil {
			if syntax, ok := errors.AsType[*SyntaxError](err); !ok || syntax.Line < 1 || syntax.Line > len(source)+1 {
				t.Fatalf("bad error %v", err)
			}
			return
		}
		if len(chunk.Requires()) > len(chunk.Strings()) {
			t.Fatal("more modules than strings")
		}
		if commented, err := Parse("-- a\n" + source + "\n--[[ return; ]]"); err != nil || commented.Ending != chunk.Ending {
			t.Fatalf("comments change the ending from %v to %v, %v", chunk.Ending, commented.Ending, err)
		}
		if continued, err := Parse(source + "\n| x"); chunk.Ending == Open && (err != nil || continued.Ending != Compound) {
			t.Fatalf("an open return does not continue: %v, %v", continued.Ending, err)
		}
	})
}
