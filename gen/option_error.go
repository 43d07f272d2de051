package gen

import "fmt"

// optionError is a value that an option cannot take.
type optionError struct {
	error
	keys []string
}

// OptionKeys names the options at fault, such as "tabs.style", so that the reader of a config file can find their lines.
func (e optionError) OptionKeys() []string { return e.keys }

// badOption is an error whose message is the key, a space and the rest.
func badOption(key, format string, args ...any) error {
	return optionError{fmt.Errorf("%s %w", key, fmt.Errorf(format, args...)), []string{key}}
}
