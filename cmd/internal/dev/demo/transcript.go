package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"
)

// transcript shows the demo as plain lines.
type transcript struct{ out io.Writer }

func (s *transcript) begin() {
	fmt.Fprint(s.out, "Recordings of real agents, each played through aw wrap. The tab bar at each change:\n\n")
}

func (s *transcript) changed(tabs []*tab, which *tab, at time.Duration) {
	var bar strings.Builder
	for _, t := range tabs {
		fmt.Fprintf(&bar, "[ %s %s ] ", cmp.Or(t.reading.State.Spec().Glyph, " "), t.name)
	}
	fmt.Fprintf(s.out, "%5.1f s  %s %s: %s\n", at.Seconds(), &bar, which.name, which.reading.State)
}

func (s *transcript) frame([]*tab, time.Duration) {}

func (s *transcript) end() {
	fmt.Fprint(s.out, "\nTo get this on your own tabs: make install, then aw install.\n")
}
