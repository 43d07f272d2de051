package wezconfig

import (
	"errors"
	"fmt"
	"os"

	"aw/gen/internal/lua"
	"aw/gen/internal/marks"
)

// Append returns what to append to a config so that it loads ModuleFile, or "" if it does already.
// If this config hides another from WezTerm, the text loads that one, and hidden names it.
func (u User) Append(config string) (text, hidden string, err error) {
	own, chunk, err := parseOwn(config)
	if err != nil {
		return "", "", err
	}
	if _, isFramed, _ := withoutBlocks(config); isFramed {
		return "", "", nil
	}
	if chunk.Ending == lua.Blank {
		text, hidden = u.newConfig(config)
		return text, hidden, nil
	}
	if owner := u.titleOwner(chunk); owner != "" {
		return "", "", fmt.Errorf("%s draws the tabs' titles, and WezTerm runs only the first format-tab-title handler", owner)
	}
	if err := checkAppendable(chunk.Ending); err != nil || own != config {
		return "", "", err
	}
	_, text = frame("appended.lua", marks.Newline(config))
	return text, "", nil
}

func checkAppendable(ending lua.Ending) error {
	switch ending {
	case lua.Open:
		return nil
	case lua.Semicolon:
		return errors.New("a semicolon closes its last return")
	case lua.Compound:
		return errors.New("its last return has an operator or several values")
	case lua.EarlyReturn:
		return errors.New("it can return before its end")
	}
	return errors.New("it does not end by returning a config")
}

// newConfig is a whole config, to follow the comments that blank may hold.
func (u User) newConfig(blank string) (text, hidden string) {
	body := "starter.lua"
	for _, file := range u.xdgFiles() {
		other, err := os.ReadFile(file)
		if err != nil {
			continue
		}
		// An equal text is the file being appended to, which must not load itself.
		if string(other) != blank {
			body, hidden = "forwarder.lua", file
		}
		break
	}
	newline := marks.Newline(blank)
	if blank != "" {
		text = newline
	}
	return text + framed(snippet(body, newline), newline, false), hidden
}
