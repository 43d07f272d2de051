package detect

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits of a user's rule file.
const (
	formatVersion = 1
	maxFileSize   = 64 << 10
	maxIDLength   = 64
)

// mustDecode is for built-in files, which the tests hold to all that a user's file is held to.
func mustDecode[T any](text []byte) *T {
	var value T
	if err := toml.Unmarshal(text, &value); err != nil {
		panic(err)
	}
	return &value
}

func readUserFile(path string) (*Agent, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() || info.Size() > maxFileSize {
		return nil, fmt.Errorf("%s: rules must be a plain file of at most %d KiB", path, maxFileSize>>10)
	}
	saved, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(transform.NewReader(bytes.NewReader(saved), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w; save it as UTF-8", path, err)
	}
	agent, line, err := parseRules(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")))
	if err != nil {
		return nil, fmt.Errorf("%s:%d: %w", path, line, err)
	}
	agent.setSource(path)
	return agent, nil
}

// parseRules returns the line of any fault with it.
func parseRules(text []byte) (*Agent, int, error) {
	var agent Agent
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&agent)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, line, fmt.Errorf("unknown key %s; docs/rules.md lists the keys", strings.Join(unknown.Errors[0].Key(), "."))
	}
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		return nil, line, errors.New(strings.TrimPrefix(fault.Error(), "toml: "))
	}
	if err != nil {
		return nil, 1, err
	}
	if agent.Format > formatVersion {
		return nil, 1, fmt.Errorf("format %d is newer than this aw, which reads %d; upgrade aw", agent.Format, formatVersion)
	}
	if table, index, err := agent.check(); err != nil {
		return nil, lineOfTable(text, table, index), err
	}
	return &agent, 0, nil
}

// check returns the table that is at fault, and which one of its name it is.
func (a *Agent) check() (table string, index int, err error) {
	ids := map[string]bool{}
	for i, shape := range a.Layout.Prompts {
		if !shape.Line.isSet() && (!shape.Top.isSet() || !shape.Bottom.isSet()) {
			return "layout.prompt", i, errors.New("a prompt needs line, or both top and bottom")
		}
	}
	for i, rule := range a.Rules {
		if err := errors.Join(checkID(rule.ID, ids), rule.check()); err != nil {
			return "rule", i, err
		}
	}
	for i, event := range a.Hooks.Events {
		if err := checkID(event.ID, ids); err != nil {
			return "hooks.event", i, err
		}
		if event.Says == "" || len(event.When) == 0 {
			return "hooks.event", i, errors.New("a hook event needs says and when")
		}
	}
	return "", 0, nil
}

func (r Rule) check() error {
	switch {
	case r.Says == "" || r.In == "" || !r.Match.isSet():
		return errors.New("a rule needs says, in and match")
	case !(r.MovesWithin >= 0 && r.MovesWithin <= 3600):
		return errors.New("moves_within must be 0 to 3600 seconds")
	}
	return nil
}

// checkID keeps ids fit for the log, which holds nothing but codes.
func checkID(id string, taken map[string]bool) error {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
	switch {
	case id == "" || len(id) > maxIDLength || strings.Trim(id, allowed) != "":
		return fmt.Errorf("a rule needs an id of 1 to %d of A-Z a-z 0-9 . _ -", maxIDLength)
	case taken[id]:
		return fmt.Errorf("the id %s is used twice; rename one", id)
	}
	taken[id] = true
	return nil
}

func lineOfTable(text []byte, table string, index int) int {
	headers := regexp.MustCompile(`(?mi)^[ \t]*\[\[ *`+regexp.QuoteMeta(table)+` *\]\]`).FindAllIndex(text, -1)
	if index >= len(headers) {
		return 1
	}
	return 1 + bytes.Count(text[:headers[index][0]], []byte("\n"))
}

func (a *Agent) setSource(source string) {
	for i := range a.Rules {
		a.Rules[i].Source = source
	}
	for i := range a.Hooks.Events {
		a.Hooks.Events[i].Source = source
	}
}
