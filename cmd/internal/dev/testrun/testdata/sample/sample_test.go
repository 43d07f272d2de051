// Package sample ends a test in each way that the report must show.
package sample

import (
	"os"
	"testing"
)

func TestPasses(t *testing.T) { t.Log("chatter") }

func TestFails(t *testing.T) { t.Error("why it failed") }

func TestSkips(t *testing.T) { t.Skip("needs fish") }

func TestDies(t *testing.T) {
	t.Log("last words")
	os.Exit(3)
}
