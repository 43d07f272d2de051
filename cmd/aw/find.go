package main

import (
	"context"
	"strings"
	"sync"

	"aw/cmd/internal/remote"
	"aw/wrap"
)

// named is the argument of each verb that is about one agent.
type named struct {
	Name string `arg:"" help:"The agent's name in aw list, its branch, or its process id. HOST:NAME is on another machine."`
}

var otherMachines = sync.OnceValue(func() remote.Hosts { return remote.Of(settings().Hosts) })

// onHost parts a name such as box:claude. The host is nil for a name on this machine.
func onHost(name string) (*remote.Host, string) {
	if !strings.Contains(name, ":") {
		return nil, name
	}
	return otherMachines().Split(name)
}

func find(ctx context.Context, name string) (wrap.Agent, error) {
	if host, name := onHost(name); host != nil {
		return host.Find(ctx, name)
	}
	return wrap.Find(name)
}

func (n named) find() (wrap.Agent, error) { return find(context.Background(), n.Name) }
