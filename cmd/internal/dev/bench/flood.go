package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

const floodSize = 40e6

var words = strings.Fields("compile link warning passed handler retry counter request src/main.go 200 0.31s naïve ✓ → the of a")

// phrase is words of which about one in three is coloured, of at most the given width.
func phrase(random *rand.Rand, width int) string {
	var text strings.Builder
	for {
		word := words[random.IntN(len(words))]
		if width -= len(word) + 1; width < 0 {
			return text.String()
		}
		if random.IntN(3) == 0 {
			word = fmt.Sprintf("\x1b[38;5;%dm%s\x1b[0m", random.IntN(256), word)
		}
		text.WriteString(" " + word)
	}
}

// A flood is a file, and the rows that it leaves above the end mark.
type flood struct {
	file   string
	screen []string
}

// makeFlood adds rows until the file is large enough. place says where each goes.
func (b *bench) makeFlood(name string, place func(row int, text string) string) flood {
	random := rand.New(rand.NewPCG(1, 1))
	var all bytes.Buffer
	var screen []string
	for frame := 0; all.Len() < floodSize; frame++ {
		screen = screen[:0]
		for row := 1; row < rows; row++ {
			screen = append(screen, fmt.Sprintf("%d.%d%s", frame, row, phrase(random, 40+random.IntN(60))))
			all.WriteString(place(row, screen[row-1]))
		}
	}
	check(os.WriteFile(b.path(name), all.Bytes(), 0o600))
	return flood{b.path(name), screen}
}

func (b *bench) lines() flood {
	return b.makeFlood("lines", func(_ int, text string) string { return text + "\n" })
}

func (b *bench) repaints() flood {
	return b.makeFlood("repaints", func(row int, text string) string {
		text = fmt.Sprintf("\x1b[%d;1H%s\x1b[K", row, text)
		switch row {
		case 1:
			return "\x1b[?2026h" + text
		case rows - 1:
			return fmt.Sprintf("%s\x1b[%d;1H\x1b[K\x1b[?2026l", text, rows)
		}
		return text
	})
}

// playFlood copies a file to a cooked terminal after each Enter, as cat would.
func playFlood(args []string) {
	ready()
	for count := 1; ; count++ {
		key()
		file := must(os.Open(args[0]))
		must(io.CopyBuffer(struct{ io.Writer }{os.Stdout}, struct{ io.Reader }{file}, make([]byte, 128<<10)))
		check(file.Close())
		fmt.Print(endMark(count))
	}
}

func (p *pane) flood(count int) time.Duration {
	start := time.Now()
	p.press("\r")
	p.await(endMark(count))
	return time.Since(start)
}

func floodOfLines(b *bench) []row {
	return []row{b.timeFlood("40 MB of coloured lines", b.lines(), 1.25)}
}

func floodOfRepaints(b *bench) []row {
	return []row{b.timeFlood("40 MB of full-screen repaints", b.repaints(), 1.5)}
}

func (b *bench) timeFlood(what string, f flood, limit float64) row {
	times, fault := samples{}, ""
	for round := range b.rounds {
		for _, p := range inTurn(b.peers, round) {
			pane := b.open(p, "claude", "flood", f.file)
			times[p] = append(times[p], milliseconds(pane.flood(1)))
			if p == wrapper && fault == "" {
				fault = b.checkScreen(f, 1)
			}
			pane.close()
		}
	}
	r := times.againstScript(what, "ms", limit)
	r.fault = fault
	return r
}

var colour = regexp.MustCompile(`\x1b\[[0-9;]*m`)

// checkScreen says how the wrapper's screen differs from the one that the flood leaves.
func (b *bench) checkScreen(f flood, count int) (fault string) {
	want := strings.Split(colour.ReplaceAllString(strings.Join(f.screen, "\n"), "")+"\n"+endMark(count), "\n")
	// The end mark reaches the terminal before it reaches the emulator.
	for deadline := time.Now().Add(2 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		got := strings.Split(strings.TrimSpace(b.output(b.aw, "read", label)), "\n")
		if slices.Equal(got, want) {
			return ""
		}
		if time.Now().After(deadline) {
			return fmt.Sprintf("the screen is %q; want %q", got, want)
		}
	}
}

func memory(b *bench) []row {
	const limit, repeats = 15, 10
	first, last := map[peer]float64{}, map[peer]float64{}
	r := []row{{what: "memory (PSS) after the flood"}, {what: "and after ten times the flood"}}
	if !hasProc() {
		return skip(r...)
	}
	f := b.lines()
	for _, p := range b.peers {
		pane := b.open(p, "claude", "flood", f.file)
		for count := 1; count <= repeats; count++ {
			pane.flood(count)
			if count == 1 || count == repeats {
				time.Sleep(time.Second)
				last[p] = pane.megabytes()
			}
			if count == 1 {
				first[p] = last[p]
			}
		}
		pane.close()
	}
	return []row{absolute(r[0].what, "MB", first, limit), absolute(r[1].what, "MB", last, limit)}
}
