package gen

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// chord is a key and its modifiers, by kitty's names: ctrl, alt, shift and super.
type chord struct {
	Mods []string `json:"mods"`
	Key  string   `json:"key"`
	// Text is the whole chord, as in "ctrl+alt+y".
	Text string `json:"chord"`
}

const defaultDockKey = "ctrl+alt+s"

const keyPattern = `^([!-~]|f([1-9]|1[0-9]|2[0-4])|space|enter|tab|escape|backspace|insert|delete|home|end|page_up|page_down|up|down|left|right)$`

// parseChord reads text such as "Ctrl+Alt+Y" or "cmd+f5".
func parseChord(text string) (chord, error) {
	modifiers := map[string]string{
		"ctrl": "ctrl", "control": "ctrl", "alt": "alt", "opt": "alt", "option": "alt", "meta": "alt",
		"shift": "shift", "super": "super", "cmd": "super", "command": "super", "win": "super",
	}
	words := strings.Split(strings.ReplaceAll(fold(text), " ", ""), "+")
	c := chord{Key: words[len(words)-1]}
	if !regexp.MustCompile(keyPattern).MatchString(c.Key) {
		return chord{}, fmt.Errorf("%q is not a key; join modifiers and a character, f1 to f24 or a name such as space with +, as in ctrl+alt+y", c.Key)
	}
	for _, word := range words[:len(words)-1] {
		if modifiers[word] == "" {
			return chord{}, fmt.Errorf("%q is not a modifier; use ctrl, alt, shift or super", word)
		}
		c.Mods = append(c.Mods, modifiers[word])
	}
	slices.Sort(c.Mods)
	c.Mods = slices.Compact(c.Mods)
	for _, modifier := range []string{"ctrl", "alt", "shift", "super"} {
		if slices.Contains(c.Mods, modifier) {
			c.Text += modifier + "+"
		}
	}
	c.Text += c.Key
	if len(c.Key) == 1 && (len(c.Mods) == 0 || slices.Equal(c.Mods, []string{"shift"})) {
		return chord{}, fmt.Errorf("%q could no longer be typed; add ctrl, alt or super", c.Key)
	}
	return c, nil
}

// chords gives the keys that are bound, by action.
func (k keyOptions) chords() (map[string]chord, error) {
	chords := map[string]chord{}
	for action, text := range sorted(k.byAction()) {
		if word := fold(text); word == "" || word == "none" {
			continue
		}
		c, err := parseChord(text)
		if err != nil {
			return nil, badOption("keys."+action, "is %q: %w", text, err)
		}
		for other, taken := range chords {
			if taken.Text != c.Text {
				continue
			}
			// A config that is older than the dock may have given its key to another action.
			if k.Dock != defaultDockKey || action != "dock" && other != "dock" {
				err := fmt.Errorf("keys.%s is %q, and so is keys.%s; change one", action, text, other)
				return nil, optionError{err, []string{"keys." + action, "keys." + other}}
			}
		}
		chords[action] = c
	}
	for action, c := range chords {
		if action != "dock" && c.Text == chords["dock"].Text {
			delete(chords, "dock")
		}
	}
	return chords, nil
}
