package engine

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"aw/wrap/internal/cast"
	"aw/wrap/internal/detect"
)

// dialogsOf returns what a recorded agent showed a moment after each "waiting" marker, unless a key came first.
func dialogsOf(t *testing.T, catalog *detect.Catalog, path string) (dialogs []Dialog) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	recording, err := cast.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	config, _ := Replay{Catalog: catalog, Settings: Settings{SettleMS: 700, QuietMS: 5000}}.config(recording.Header)
	e := New(config)
	var lookAt time.Time
	for line, err := range recording.Events() {
		if err != nil {
			t.Fatal(err)
		}
		event := eventOf(line, config.Start)
		if !lookAt.IsZero() && event.At.After(lookAt) {
			e.Advance(lookAt)
			dialogs, lookAt = append(dialogs, e.Dialog()), time.Time{}
		}
		if e.Apply(event); line.Data == "state=waiting" {
			lookAt = event.At.Add(900 * time.Millisecond)
		}
	}
	return dialogs
}

func TestRecordedDialogsCanBeAnsweredAndYesIsForOnce(t *testing.T) {
	catalog, forGood := detect.Open(""), regexp.MustCompile(`(?i)always|session|again|auto|accept edits|bypass`)
	// These are for the user alone: they grant trust for good, or are forms to fill in.
	unanswered := regexp.MustCompile(`trust|check-list|hook-review|async-question|elicitation.*1$`)
	approvals := 0
	for _, agent := range []string{"claude", "codex", "gemini", "opencode"} {
		paths, _ := filepath.Glob("../../../testdata/recordings/" + agent + "/*")
		for _, path := range paths {
			for i, d := range dialogsOf(t, catalog, path) {
				if unanswered.MatchString(fmt.Sprint(filepath.Base(path), i)) {
					if d.Form != nil && slices.Contains(d.Form.Answers(), detect.Yes) && i == 0 {
						t.Errorf("%s takes a yes", path)
					}
					continue
				}
				if d.Form == nil || !slices.Contains(d.Form.Answers(), detect.No) || !d.IsFirst {
					t.Errorf("%s: dialog %d is %+v", path, i, d)
					continue
				}
				keys, option := d.Form.WayTo(detect.Yes)
				if keys != "" {
					option = strings.Index("123456789", keys)
				}
				if option < 0 {
					continue
				}
				if approvals++; forGood.MatchString(d.Form.Options[option].Label) || keys == "" && d.Highlighted != option {
					t.Errorf("%s: yes is %+v, and option %d is highlighted", path, d.Form.Options[option], d.Highlighted)
				}
			}
		}
	}
	if approvals < 50 {
		t.Errorf("only %d approvals take a yes", approvals)
	}
}
