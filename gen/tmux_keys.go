package gen

import (
	"cmp"
	"fmt"
	"slices"
)

type tmuxBinding struct {
	Action string `json:"action"`
	Table  string `json:"table"`
	Key    string `json:"key"`
}

// tmuxBindings binds each chord, and also its bare key after the prefix:
// an outer terminal with aw's glue keeps the chord for itself, and super never reaches tmux.
func tmuxBindings(chords map[string]chord) []tmuxBinding {
	var bindings []tmuxBinding
	for _, action := range []string{"jump", "deck", "dock", "unread"} {
		c, bound := chords[action]
		if !bound {
			continue
		}
		key, known := tmuxKey(c.Key)
		if !known {
			continue
		}
		afterPrefix := key
		if action == "dock" && key == "s" {
			afterPrefix = "S" // The small letter is tmux's own list of sessions.
		}
		bindings = append(bindings, tmuxBinding{action, "prefix", afterPrefix})
		if slices.Contains(c.Mods, "super") {
			continue
		}
		for _, mod := range c.Mods {
			key = map[string]string{"ctrl": "C-", "alt": "M-", "shift": "S-"}[mod] + key
		}
		bindings = append(bindings, tmuxBinding{action, "root", key})
	}
	return bindings
}

// tmuxKey gives tmux's name for a key. It has none past F12.
func tmuxKey(key string) (name string, known bool) {
	renamed := map[string]string{"backspace": "BSpace", "insert": "IC", "delete": "DC", "page_up": "PPage", "page_down": "NPage"}
	var function int
	_, _ = fmt.Sscanf(key, "f%d", &function)
	return cmp.Or(renamed[key], key), function <= 12
}
