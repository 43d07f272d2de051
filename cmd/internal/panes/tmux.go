package panes

import (
	"context"
	"errors"
	"strings"
	"time"

	"aw/cmd/internal/focus"
	"aw/emit"
	"aw/wrap"
)

// Tmuxes is the source of all this user's tmux servers.
func Tmuxes() Source { return tmuxes{} }

type tmuxes struct{}

func (tmuxes) Watch(ctx context.Context, changed func()) error { return emit.WatchTmux(ctx, changed) }

func (tmuxes) Tabs(ctx context.Context) ([]Tab, error) {
	windows, err := emit.TmuxWindows(ctx)
	var tabs []Tab
	for _, w := range windows {
		tab := Tab{Host: "tmux", Instance: w.Socket, Group: w.Session, ID: w.ID, Number: w.Index, Title: w.Name}
		for _, p := range w.Panes {
			control := tmuxPane{emit.TmuxOf(w.Server), p.ID, map[string]string{}}
			pane := Pane{ID: p.ID, Area: Area{p.Left, p.Top, p.Width, p.Height}, Control: control}
			for _, r := range p.Records {
				record := Record{Record: emit.Record{Info: r.Info, Seen: r.Seen, Unread: r.Unread}}
				if r.ID != "" {
					record.Tmux = &InTmux{Host: r.Host, Socket: p.Inner, Session: r.Session, Pane: r.ID}
					if r.Key != "" || !r.HasKeys() {
						control.keys[r.Episode] = r.Key
					}
				}
				pane.Records = append(pane.Records, record)
			}
			tab.Panes = append(tab.Panes, pane)
		}
		tabs = append(tabs, tab)
	}
	return tabs, err
}

type tmuxPane struct {
	server *emit.Tmux
	id     string
	// keys has the private key that leads on to each record of a tmux in the pane, by its episode. It is empty for one out of reach.
	keys map[string]string
}

func (p tmuxPane) Focus(_ context.Context, record Record) error {
	if err := focus.TmuxPane(p.server, p.id); err != nil {
		return err
	}
	if key, isInside := p.keys[record.Episode]; isInside && key == "" {
		return errors.New("it is in a tmux inside that pane, which aw cannot move; switch to it yourself")
	} else if isInside {
		if _, err := p.server.Hook("show", p.id+" "+key); err != nil {
			return err
		}
	}
	reading := record.Read(time.Now())
	if !reading.State.Spec().UntilSeen {
		return nil
	}
	_, err := p.server.Hook("seen", p.id+" "+reading.Episode)
	return errors.Join(err, wrap.Agent{Info: record.Info}.MarkSeen())
}

func (p tmuxPane) MarkUnread(_ context.Context, record Record) error {
	_, err := p.server.Hook("relight", p.id+" "+record.Read(time.Now()).Episode)
	return err
}

func (p tmuxPane) Screen(context.Context) ([]string, error) {
	out, err := p.server.Run("capture-pane", "-p", "-e", "-t", p.id)
	if err != nil {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(out, "\n"), "\n"), nil
}
