package panes

import (
	"context"
	"fmt"
	"os"
)

func runningTerminals(host string) (running []Instance) {
	home, _ := os.UserHomeDir()
	source := terminals{home, listingFolders(os.Getenv("XDG_RUNTIME_DIR"))}
	for _, t := range source.running() {
		if t.host != host {
			continue
		}
		if l, err := t.readListing(); err == nil && source.sharesHome(l) {
			running = append(running, t)
		}
	}
	return running
}

func (t terminal) Name() string { return fmt.Sprintf("%s@%d", t.host, t.pid) }

func (t terminal) Panes(ctx context.Context) ([]Listed, error) {
	a, err := t.ask(ctx, request{Do: "panes"})
	return a.Panes, err
}

func (t terminal) read(ctx context.Context, pane string, above int) (string, error) {
	a, err := t.ask(ctx, request{Do: "text", Pane: pane, Above: above})
	return a.Screen, err
}

func (t terminal) open(ctx context.Context, beside string, split bool, argv []string) error {
	_, err := t.ask(ctx, request{Do: "open", Pane: beside, Split: split, Argv: argv})
	return err
}
