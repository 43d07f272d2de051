package detect

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Generic names the rules that stand behind every agent's own.
const Generic = "generic"

// BuiltIn is the Source of a rule that is compiled in.
const BuiltIn = "built-in"

//go:embed agents/*.toml
var builtIn embed.FS

// Catalog finds agents' rules: the built-in files, and over them the user's.
type Catalog struct {
	user map[string]*Agent
	// Problems has an error for each of the user's files that was left out.
	Problems []error
}

// Open reads the user's rule files in dir, which may be "" or missing.
func Open(dir string) *Catalog {
	c := &Catalog{user: map[string]*Agent{}}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.Problems = append(c.Problems, fmt.Errorf("reading rules: %w", err))
	}
	for _, entry := range entries {
		name, isRules := strings.CutSuffix(strings.ToLower(entry.Name()), ".toml")
		if !isRules || strings.HasPrefix(name, ".") {
			continue
		}
		agent, err := readUserFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			c.Problems = append(c.Problems, err)
			continue
		}
		agent.Name = name
		c.user[name] = agent
	}
	return c
}

func builtInText(name string) ([]byte, bool) {
	text, err := builtIn.ReadFile("agents/" + name + ".toml")
	return text, err == nil
}

// Names lists the agents that have rules, Generic among them.
func (c *Catalog) Names() []string {
	var names []string
	entries, _ := builtIn.ReadDir("agents")
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".toml"))
	}
	for name := range c.user {
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Agent returns an agent's own rules, or nil if it has none.
func (c *Catalog) Agent(name string) *Agent {
	agent, user := &Agent{}, c.user[name]
	if text, found := builtInText(name); found {
		agent = mustDecode[Agent](text)
	} else if user == nil {
		return nil
	}
	agent.setSource(BuiltIn)
	if user != nil {
		agent.overlay(user)
	}
	agent.Name = name
	return agent
}

// Hooks returns an agent's hook rules without the cost of checking its screen rules.
func (c *Catalog) Hooks(name string) Hooks {
	var hooks Hooks
	if text, found := builtInText(name); found {
		hooks = mustDecode[struct {
			Hooks Hooks `toml:"hooks"`
		}](text).Hooks
	}
	if user := c.user[name]; user != nil {
		hooks.overlay(user.Hooks, user.Disable)
	}
	return hooks
}

// Identities says which programs each agent is, the user's files first so that they can claim any.
func (c *Catalog) Identities() []Identity {
	var ofUser, others []Identity
	for _, name := range c.Names() {
		text, isBuiltIn := builtInText(name)
		if user := c.user[name]; user != nil {
			identity := user.Identity
			if !isBuiltIn && len(identity.Commands) == 0 {
				identity.Commands = []string{name}
			}
			ofUser = append(ofUser, identity)
		}
		if isBuiltIn && name != Generic {
			topLevel, _, _ := bytes.Cut(text, []byte("\n[")) // The tables are most of a file, and say nothing of this.
			identity := mustDecode[Identity](topLevel)
			identity.Name = name
			others = append(others, *identity)
		}
	}
	return append(ofUser, others...)
}
