package gen

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"text/template"

	"aw/emit"
	"aw/templates"
)

// glueTable is the one table of options at the top of the Lua and the Python.
type glueTable struct {
	Variables   []string            `json:"variables"`
	Words       map[string]string   `json:"words"`
	States      map[string]stateRow `json:"states"`
	Looks       map[string]look     `json:"looks"`
	Labels      map[string]string   `json:"labels"`
	Tabs        tabOptions          `json:"tabs"`
	Seen        seenOptions         `json:"seen"`
	Keys        map[string]chord    `json:"keys"`
	Notices     noticeOptions       `json:"notices"`
	KeepAwake   bool                `json:"keep_awake"`
	Scripts     map[string]string   `json:"scripts"`
	EmptyDeck   string              `json:"empty_deck"`
	RefusedJump string              `json:"refused_jump"`
	TourStart   string              `json:"tour_start"`
	Deck        deckRow             `json:"deck"`
	// ListedFields are those of a record that go into the listing of panes, and Refusals the answers to a request that has failed.
	ListedFields []string          `json:"listed_fields"`
	Refusals     map[string]string `json:"refusals"`
	// Pointer goes before the glyph of something that needs the user in another session or workspace.
	Pointer string `json:"pointer"`
	// UnfocusedFrameMS is the shortest time of a spinner's frame in a window that has no focus.
	UnfocusedFrameMS int `json:"unfocused_frame_ms"`
}

type stateRow struct {
	Rank      int  `json:"rank"`
	Need      int  `json:"need"`
	UntilSeen bool `json:"until_seen"`
}

// table returns the glueTable as plain maps, lists, strings, numbers and booleans, which each language can quote.
func (o HostOptions) table() (map[string]any, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	keys, _ := o.Keys.chords() // Check has read them.
	delete(keys, "dock")       // It is tmux's, so a terminal must let it through.
	t := glueTable{
		Variables: []string{"aw_info", "aw_state", "running", "spinner", "attention"},
		Words:     map[string]string{}, States: map[string]stateRow{}, Scripts: map[string]string{},
		Looks: o.looks(), Labels: o.labels(), Tabs: o.Tabs, Seen: o.Seen, Keys: keys, Notices: o.Notices,
		KeepAwake: o.KeepAwake.Enabled, EmptyDeck: "No agents. Start one with: aw wrap claude",
		RefusedJump:      "Your desktop does not let the terminal switch windows. Go there yourself, or press the key again for the next pane.",
		TourStart:        "the pane where you began",
		Pointer:          o.pointer(),
		UnfocusedFrameMS: 1500,
		Deck:             o.Deck.row(), ListedFields: listedFields(), Refusals: refusals(),
	}
	t.Seen.Scope = fold(t.Seen.Scope)
	for _, spec := range emit.States() {
		t.States[string(spec.State)] = stateRow{spec.Rank, spec.Need, spec.UntilSeen}
		for _, word := range append(spec.Aliases, string(spec.State)) {
			t.Words[word] = string(spec.State)
		}
	}
	for _, name := range []string{"awake", "deck", "sound"} {
		script, err := fs.ReadFile(templates.FS, "host/"+name+".sh")
		if err != nil {
			return nil, err
		}
		t.Scripts[name] = string(script)
	}
	encoded, err := json.Marshal(t)
	if err != nil {
		return nil, err
	}
	var plain map[string]any
	err = json.Unmarshal(encoded, &plain)
	return plain, err
}

// renderGlue renders a terminal's glue with a digest of itself, by which a running terminal tells what it has loaded.
func renderGlue(name string, table, data map[string]any, funcs template.FuncMap) (string, error) {
	data["Options"], table["digest"] = table, ""
	glue, err := render(templates.FS, name, data, funcs)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(glue))
	table["digest"] = hex.EncodeToString(sum[:8])
	return render(templates.FS, name, data, funcs)
}
