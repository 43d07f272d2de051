package termtest

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"aw/emit"
)

// SetVar matches one set of a user variable: its name, then its base64.
var SetVar = regexp.MustCompile(`\x1b\]1337;SetUserVar=([^=\a\x1b]+)=([A-Za-z0-9+/=]*)\a`)

// Output is every byte that has reached the terminal.
func (term *Terminal) Output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.output.String()
}

// WaitFor polls until the output holds the text.
func (term *Terminal) WaitFor(text string) {
	term.t.Helper()
	Poll(term.t, func() error {
		if out := term.Output(); !strings.Contains(out, text) {
			return fmt.Errorf("no %q in the output, which ends %q", text, out[max(0, len(out)-2000):])
		}
		return nil
	})
}

// Sets lists the values that a variable has been set to.
func (term *Terminal) Sets(name string) []string {
	var values []string
	for _, match := range SetVar.FindAllStringSubmatch(term.Output(), -1) {
		if match[1] != name {
			continue
		}
		value, err := base64.StdEncoding.DecodeString(match[2])
		if err != nil {
			term.t.Errorf("%s is set to bad base64: %q", name, match[2])
		}
		values = append(values, string(value))
	}
	return values
}

// WaitForVar polls until a variable's latest set has the value.
func (term *Terminal) WaitForVar(name, value string) {
	term.t.Helper()
	Poll(term.t, func() error {
		if sets := term.Sets(name); len(sets) == 0 || sets[len(sets)-1] != value {
			return fmt.Errorf("%s was set to %q; want %q last", name, sets, value)
		}
		return nil
	})
}

// Info is the latest aw_info.
func (term *Terminal) Info() emit.Info {
	term.t.Helper()
	var info emit.Info
	if sets := term.Sets("aw_info"); len(sets) > 0 && sets[len(sets)-1] != "" {
		if err := json.Unmarshal([]byte(sets[len(sets)-1]), &info); err != nil {
			term.t.Fatal(err)
		}
	}
	return info
}

// ownTitle matches what aw writes to save the user's title, to set its own with a default glyph, and to put the user's back.
var ownTitle = regexp.MustCompile(`\x1b\[22;0t|\x1b\]0;[↻◆✗⠋⠙⠴⠦●▶○◌·][^\a]*\a|\x1b\]0;\a\x1b\[23;0t`)

// Passed is the output less the sets of variables and aw's titles.
func (term *Terminal) Passed() string {
	return ownTitle.ReplaceAllString(SetVar.ReplaceAllString(term.Output(), ""), "")
}
