package config

import (
	"strings"
	"testing"
)

func TestAHostsNameIsOneShortWord(t *testing.T) {
	for name, want := range map[string]bool{
		"box": true, "_a.b-2": true, "7": true, "服务器": true, strings.Repeat("é", 32): true,
		"": false, "-box": false, ".box": false, "a b": false, "a:b": false, "box\n": false, "a\xff": false, strings.Repeat("a", 33): false,
	} {
		if err := (hostsTable{name: {"ssh", "box"}}).check(); (err == nil) != want {
			t.Errorf("%q: got %v, want it to be taken: %v", name, err, want)
		}
	}
}
