package setup

import (
	"strings"
	"testing"
)

func TestCodexIsMutedHoweverItsConfigIsWritten(t *testing.T) {
	const later = "\n[projects.\"/srv/app\"]\ntrust_level = \"trusted\"\n"
	for before, want := range map[string]string{
		"":                                       "[tui]\nnotifications = false\n",
		"model = 'a'\n":                          "model = 'a'\n\n[tui]\nnotifications = false\n",
		"model = 'a'\r\n":                        "model = 'a'\r\n\r\n[tui]\r\nnotifications = false\r\n",
		"[tui] # mine\ntheme = 'x'\n":            "[tui] # mine\nnotifications = false\ntheme = 'x'\n",
		bom + "[tui]\n":                          bom + "[tui]\nnotifications = false\n",
		"[tui.tips]\nseen = 2\n":                 "[tui.tips]\nseen = 2\n\n[tui]\nnotifications = false\n",
		"tui.theme = 'x'\n":                      "tui.notifications = false\ntui.theme = 'x'\n",
		"tui = { theme = 'x' }\n":                "tui = { notifications = false, theme = 'x' }\n",
		"[tui]\n'notifications'=true # on\n":     "[tui]\n'notifications'=false # on\n",
		"tui.notifications = [\n'a', # ]\n]\n":   "tui.notifications = false\n",
		"tui.notifications = false\n":            "tui.notifications = false\n",
		"[other]\nnotifications = true\n[tui]\n": "[other]\nnotifications = true\n[tui]\nnotifications = false\n",
		"a = '''\n[tui]\n'''\n":                  "a = '''\n[tui]\n'''\n\n[tui]\nnotifications = false\n",
	} {
		mute := codex().mute
		if got, err := mute.add(before); got != want || err != nil {
			t.Errorf("%q became %q, %v", before, got, err)
		}
		// Codex adds to the file itself, as when the user trusts a folder.
		for _, added := range []string{"", later} {
			if got, err := mute.remove(want+added, &before); got != before+added || err != nil {
				t.Errorf("%q came back as %q, %v", before+added, got, err)
			}
		}
		if got, _ := mute.remove(want, nil); got != want {
			t.Errorf("with no record, %q became %q", want, got)
		}
	}
}

func TestAConfigThatCannotBeMutedIsRefused(t *testing.T) {
	for text, want := range map[string]string{"[tui": "not valid TOML", "tui = 3\n": "set it to false yourself"} {
		if _, err := codex().mute.add(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestAValueThatTheUserHasChangedSinceTheMuteStays(t *testing.T) {
	const changed = "[tui]\nnotifications = ['approval-requested']\n"
	if got, err := codex().mute.remove(changed, new("")); got != changed || err != nil {
		t.Errorf("it became %q, %v", got, err)
	}
}
