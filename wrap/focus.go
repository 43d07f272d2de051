package wrap

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"

	"aw/emit"
	"aw/wrap/internal/control"
)

// focusFile holds the token of a request, until the glue takes it.
const focusFile = "focus"

// RequestFocus asks the terminal's glue to go to the agent's pane. The token in a private file shows the glue
// that the variable was not merely printed.
func (a Agent) RequestFocus() error {
	dir, err := emit.MakeStateDir()
	if err != nil {
		return err
	}
	token := rand.Text()
	if err := os.WriteFile(filepath.Join(dir, focusFile), []byte(token), 0o600); err != nil {
		return err
	}
	_, err = ask(a, func(c control.Client, ctx context.Context) (any, error) { return nil, c.Focus(ctx, token) })
	return err
}

// FocusPending says that no glue has yet taken the last RequestFocus.
func FocusPending() bool {
	dir, err := emit.StateDir()
	if err == nil {
		_, err = os.Stat(filepath.Join(dir, focusFile))
	}
	return err == nil
}
