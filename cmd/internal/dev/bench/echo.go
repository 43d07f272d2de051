package main

import (
	"os"
	"time"
)

// Neither these keys nor aw's own sequences hold the other's characters, so an echo cannot be mistaken.
const echoedKeys = "~^"

func playEcho([]string) {
	goRaw()
	ready()
	for {
		must(os.Stdout.Write(key()))
	}
}

func echo(b *bench) []row {
	// The gap lets every process fall asleep, as it does between a person's keys.
	const keys, gap = 600, 3 * time.Millisecond
	panes := b.openAll("claude", "echo")
	defer closeAll(panes)
	times := samples{}
	for round := range keys {
		key := string(echoedKeys[round%len(echoedKeys)])
		for _, p := range inTurn(panes, round) {
			time.Sleep(gap)
			start := time.Now()
			p.press(key)
			p.await(key)
			times[p.peer] = append(times[p.peer], 1e3*milliseconds(time.Since(start)))
		}
	}
	return []row{times.againstScript("a key's echo, median", "us", 1.5)}
}
