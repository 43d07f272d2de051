package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// recording is the first turn of an asciicast: its output and its keys.
type recording struct {
	Width, Height int
	events        []event
}

type event struct {
	at   time.Duration
	keys bool
	data string
}

func readRecording(path string) (recording, error) {
	var rec recording
	file, err := os.Open(path)
	if err != nil {
		return rec, err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return rec, fmt.Errorf("%s: %w", path, err)
	}
	lines := json.NewDecoder(text)
	err = lines.Decode(&rec)
	for done := false; err == nil && lines.More(); {
		var seconds float64
		var kind, data string
		err = lines.Decode(&[]any{&seconds, &kind, &data})
		if done && kind == "i" {
			break
		}
		done = done || kind == "m" && data == "state=done"
		if kind == "i" || kind == "o" {
			rec.events = append(rec.events, event{time.Duration(seconds * float64(time.Second)), kind == "i", data})
		}
	}
	if err != nil {
		return rec, fmt.Errorf("%s: %w", path, err)
	}
	return rec, nil
}

// typedAt moves the events so that the first key comes at the given time. That cuts the agent's start-up short.
func (rec recording) typedAt(at time.Duration) []event {
	events := slices.Clone(rec.events)
	first := slices.IndexFunc(events, func(e event) bool { return e.keys && !strings.HasPrefix(e.data, "\x1b") })
	shift := at - events[max(first, 0)].at
	for i := range events {
		if i < first {
			events[i].at = 0
		} else {
			events[i].at += shift
		}
	}
	return events
}
