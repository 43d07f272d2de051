package gen

import "regexp"

const maxLongCommandS = 86_400

// ShellOptions is the [shell] table of the config file.
type ShellOptions struct {
	// LongCommandS is the seconds after which a command's end asks for attention; 0 means never.
	LongCommandS int `toml:"long_command_s"`
	// Interactive extends the built-in list of programs that raise nothing. An entry may add a first argument.
	Interactive []string `toml:"interactive"`
	// WrapAgents makes the plain command of each of Agents run under aw wrap.
	WrapAgents bool `toml:"wrap_agents"`
	// Agents names the executables of the known agents.
	Agents []string `toml:"-"`
}

// DefaultShellOptions are the options of a user with no config file.
func DefaultShellOptions() ShellOptions {
	return ShellOptions{LongCommandS: 10}
}

// Check reports a value that is out of range.
func (o ShellOptions) Check() error {
	if o.LongCommandS < 0 || o.LongCommandS > maxLongCommandS {
		return badOption("shell.long_command_s", "is %d; use 1 to %d, or 0 for never", o.LongCommandS, maxLongCommandS)
	}
	programName := regexp.MustCompile(`^[^/*?\s\pC]+( [^/*?\s\pC]+)?$`)
	for _, name := range o.Interactive {
		if !programName.MatchString(name) {
			return badOption("shell.interactive", `has %q; use a program's bare name, or that and its first argument, such as "tig" or "docker exec"`, name)
		}
	}
	return nil
}
