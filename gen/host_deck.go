package gen

import (
	"os"
	"reflect"
	"strings"

	"aw/emit"
)

// deckRow tells the glue what the deck key opens.
type deckRow struct {
	Picker bool `json:"picker"`
	// Program is the aw that has written the glue. If that has gone, the glue looks in its PATH and then in Folders.
	Program string   `json:"program"`
	Folders []string `json:"folders"`
	// A deck that fails within StartS seconds has failed to start, and the picker takes its place.
	StartS int `json:"start_s"`
}

func (o deckOptions) row() deckRow {
	program := emit.Program()
	// The glue may be shared with a machine on which the home is elsewhere.
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(program, home+"/") {
		program = "~" + strings.TrimPrefix(program, home)
	}
	folders := []string{"~/.local/bin", "~/go/bin", "~/bin", "~/.nix-profile/bin", "/opt/homebrew/bin", "/usr/local/bin"}
	return deckRow{Picker: o.Picker, Program: program, Folders: folders, StartS: 2}
}

// listedFields names the fields of aw_info, which the glue's records have under the same names.
func listedFields() []string {
	var names []string
	for _, field := range reflect.VisibleFields(reflect.TypeFor[emit.Info]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		names = append(names, name)
	}
	return names
}

func refusals() map[string]string {
	return map[string]string{
		"unknown":   "the terminal's glue is too old for that; run aw install",
		"closed":    "its pane has closed",
		"gone":      "it has changed or gone meanwhile",
		"busy":      "only what is done, failed or idle can be marked unread",
		"overtaken": "you were sent to another pane meanwhile",
		"window":    "the desktop did not bring its window to the front; switch to that window yourself",
		"tmux":      "its tmux did not go to the pane; close any popup or prompt there, and try again",
	}
}
