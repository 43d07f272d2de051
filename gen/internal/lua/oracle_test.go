package lua

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// startOracle returns a function that asks Lua itself about a source.
func startOracle(t *testing.T) func(source string) string {
	cmd := exec.Command("lua5.4", "testdata/oracle.lua")
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		if os.Getenv("AW_TEST_NO_SKIP") != "" {
			t.Fatal(err)
		}
		t.Skip("needs lua5.4")
	}
	t.Cleanup(func() {
		in.Close()
		_ = cmd.Wait()
	})
	answers := bufio.NewScanner(out)
	return func(source string) string {
		fmt.Fprintf(in, "%x\n", source)
		if !answers.Scan() {
			t.Fatalf("lua stopped at %q", source)
		}
		return answers.Text()
	}
}

func pick(r *rand.Rand, choices []string) string { return choices[r.IntN(len(choices))] }

// derive expands a rule at random; deep down it takes the first alternative, which always ends.
func derive(r *rand.Rand, rule string, depth int) []string {
	alternatives, isRule := map[string]string{
		"BLOCK": " ! STAT BLOCK ! STAT STAT BLOCK ! return ! return LIST ! return EXP ;",
		"STAT": "; ! VAR = LIST ! VAR , VAR = EXP ! CALL ! do BLOCK end ! while EXP do BLOCK end ! repeat BLOCK until EXP ! " +
			"if EXP then BLOCK elseif EXP then BLOCK else BLOCK end ! for a = EXP , EXP do BLOCK end ! for a , b in LIST do break end ! " +
			"function a . b : c BODY ! local function a BODY ! local c < const > , b = LIST ! do goto a :: a :: end",
		"BODY":  "( ) end ! ( a , b ) BLOCK end ! ( a , ... ) BLOCK end",
		"LIST":  "a ! EXP ! EXP , LIST",
		"EXP":   "1 ! nil ! 's' ! [=[s]=] ! VAR ! CALL ! TABLE ! function BODY ! not EXP ! - EXP ! EXP or EXP ! EXP // EXP ! EXP .. EXP ! ( EXP )",
		"VAR":   "a ! VAR . b ! CALL [ EXP ] ! ( EXP ) . b",
		"CALL":  "a ( ) ! VAR ( LIST ) ! VAR : b TABLE ! CALL 's'",
		"TABLE": "{ } ! { LIST } ! { a = EXP ; [ EXP ] = EXP , }",
	}[rule]
	if !isRule {
		return []string{rule}
	}
	choices := strings.Split(alternatives, "!")
	if depth > 5 {
		choices = choices[:1]
	}
	var words []string
	for word := range strings.FieldsSeq(pick(r, choices)) {
		words = append(words, derive(r, word, depth+1)...)
	}
	return words
}

func TestGrammarAgreesWithLua(t *testing.T) {
	ask, r := startOracle(t), rand.New(rand.NewPCG(1, 2))
	beyondGrammar := regexp.MustCompile(`label|break outside|attribute|vararg|const variable`)
	strays := append(strings.Fields(keywords+symbols), "", "a", "--", "--[[", "]]")
	verdicts := map[bool]int{}
	for range 4000 {
		words := derive(r, "BLOCK", 0)
		if len(words) > 0 && r.IntN(3) > 0 {
			words[r.IntN(len(words))] = pick(r, strays)
		}
		source := " " + strings.Join(words, pick(r, []string{" ", "\n", "\r\n", " --[[x]] "}))
		answer := ask(source)
		if _, err := Parse(source); (err == nil) != (answer == "ok") && !beyondGrammar.MatchString(answer) {
			t.Fatalf("%q: we say %v, Lua says %s", source, err, answer)
		}
		verdicts[answer == "ok"]++
	}
	if verdicts[true] < 1000 || verdicts[false] < 1000 {
		t.Errorf("the samples are one-sided: %v", verdicts)
	}
}

func TestLiteralsAgreeWithLua(t *testing.T) {
	ask, r := startOracle(t), rand.New(rand.NewPCG(3, 4))
	inString := []string{`\`, `\`, "n", "z", "x", "u{41}", "u{", "2", "5", "6", "f", " ", "\n", "\r", "]", "=", `"`, "é", "\x00"}
	inNumber := []string{"0", "1", "0x", ".", "e", "P", "f", "-", "_"}
	for range 8000 {
		form := [][2]string{{`"`, `"`}, {"'", "'"}, {"[[", "]]"}, {"[=[", "]=]"}, {"a = 0", ""}, {"a = .", ""}}[r.IntN(6)]
		source, pieces := form[0], inString
		if form[1] == "" {
			pieces = inNumber
		}
		for range r.IntN(6) {
			source += pick(r, pieces)
		}
		source += form[1]
		answer := ask(source)
		chunk, err := Parse(source)
		if (err == nil) != strings.HasPrefix(answer, "ok") {
			t.Fatalf("%q: we say %v, Lua says %s", source, err, answer)
		}
		if values := chunk.Strings(); err == nil && len(values) == 1 && answer != "ok "+hex.EncodeToString([]byte(values[0])) {
			t.Fatalf("%q: we read %x, Lua says %s", source, values[0], answer)
		}
	}
}
