package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

const geminiTurn = "testdata/recordings/gemini/turn.cast.gz"

type event struct {
	at   time.Duration
	data string
}

// events reads those of one kind from a compressed asciicast.
func events(path, kind string) (found []event) {
	file := must(os.Open(path))
	defer file.Close()
	lines := json.NewDecoder(must(gzip.NewReader(file)))
	check(lines.Decode(&struct{}{}))
	for lines.More() {
		var seconds float64
		var code, data string
		check(lines.Decode(&[]any{&seconds, &code, &data}))
		if code == kind {
			found = append(found, event{time.Duration(seconds * float64(time.Second)), data})
		}
	}
	return found
}

func play(events []event, to io.Writer) {
	start := time.Now()
	for _, e := range events {
		time.Sleep(time.Until(start.Add(e.at)))
		_, _ = io.WriteString(to, e.data)
	}
}

func playRecording(args []string) {
	output := events(args[0], "o")
	goRaw()
	ready()
	key()
	go func() {
		play(output, os.Stdout)
		fmt.Print("\x1b[2J\x1b[H", endMark(1))
	}()
	for {
		key()
	}
}

func replay(b *bench) []row {
	const what = "CPU replaying Gemini CLI's turn"
	if !hasProc() {
		return skip(row{what: what})
	}
	path := must(filepath.Abs(geminiTurn))
	keys := events(path, "i")
	share := map[peer]float64{}
	for _, p := range b.peers {
		pane := b.open(p, "gemini", "replay", path)
		start, before := time.Now(), pane.cpu()
		pane.press(" ")
		go play(keys, pane.pty)
		pane.await(endMark(1))
		share[p] = 100 * float64(pane.cpu()-before) / float64(time.Since(start))
		pane.close()
	}
	return []row{absolute(what, "%", share, 2)}
}
