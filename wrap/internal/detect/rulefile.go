package detect

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits of a user's rule file.
const (
	formatVersion = 1
	maxFileSize   = 64 << 10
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
	if fault := agent.check(); fault != nil {
		return nil, fault.line(text), fault.err
	}
	return &agent, 0, nil
}

func (a *Agent) setSource(source string) {
	for i := range a.Rules {
		a.Rules[i].Source = source
	}
	for i := range a.Subjects {
		a.Subjects[i].Source = source
	}
	for i := range a.Answers {
		a.Answers[i].Source = source
	}
	for i := range a.Hooks.Events {
		a.Hooks.Events[i].Source = source
	}
}
