package emit_test

import (
	"fmt"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

func TestMain(m *testing.M) { termtest.Main(m) }

func equal(got, want string) error {
	if got != want {
		return fmt.Errorf("got %q; want %q", got, want)
	}
	return nil
}
