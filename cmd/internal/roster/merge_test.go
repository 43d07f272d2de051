package roster

import (
	"slices"
	"strings"
	"testing"
	"time"

	"aw/cmd/internal/panes"
	"aw/emit"
	"aw/wrap"
)

func tab(host, instance, pane string, records ...panes.Record) panes.Tab {
	return panes.Tab{Host: host, Instance: instance, Panes: []panes.Pane{{ID: pane, Records: records}}}
}

func record(info emit.Info, in *panes.InTmux) panes.Record {
	return panes.Record{Record: emit.Record{Info: info}, Tmux: in}
}

func TestEachThingIsListedOnce(t *testing.T) {
	claude := emit.Info{State: emit.Waiting, Agent: "claude", Name: "claude", Episode: "0123456789ab-2"}
	earlier := emit.Info{State: emit.Working, Agent: "claude", Name: "claude", Episode: "0123456789ab-1"}
	build := emit.Info{State: emit.Running, Name: "make", Episode: "1"}
	here, far := &panes.InTmux{Host: "here", Socket: "/s", Pane: "%1"}, &panes.InTmux{Host: "box", Socket: "/s", Pane: "%1"}
	inKitty := map[string]string{"KITTY_PID": "7", "KITTY_WINDOW_ID": "1"}
	for name, c := range map[string]struct {
		Sightings
		want []string
	}{
		"a wrapper, its tmux and the terminal around that, at different moments": {Sightings{
			Agents: []wrap.Agent{{Info: claude}},
			Tabs:   []panes.Tab{tab("kitty", "7", "1", record(earlier, here)), tab("tmux", "/s", "%1", record(earlier, nil))},
		}, []string{"claude waiting tmux:%1"}},
		"a remote tmux in two tabs": {Sightings{
			Tabs: []panes.Tab{tab("kitty", "7", "1", record(build, far)), tab("kitty", "7", "2", record(build, far))},
		}, []string{"make running kitty:1/%1"}},
		"a remote tmux with the socket and the pane of a local one": {Sightings{
			Tabs: []panes.Tab{tab("tmux", "/s", "%1", record(claude, nil)), tab("kitty", "7", "1", record(build, far))},
		}, []string{"claude waiting tmux:%1", "make running kitty:1/%1"}},
		"two terminals with the same pane and episode": {Sightings{
			Tabs: []panes.Tab{tab("kitty", "7", "1", record(build, nil)), tab("kitty", "8", "1", record(build, nil))},
		}, []string{"make running kitty@7:1", "make running kitty@8:1"}},
		"the shell's word for a wrapper that is starting": {Sightings{
			Agents: []wrap.Agent{{Info: claude, Place: inKitty}},
			Tabs:   []panes.Tab{tab("kitty", "7", "1", record(emit.Info{State: emit.Running, Name: "claude"}, nil))},
		}, []string{"claude waiting kitty:1"}},
		"the command that asks": {Sightings{
			Own: inKitty, Tabs: []panes.Tab{tab("kitty", "7", "1", record(emit.Info{State: emit.Running, Name: "aw"}, nil))},
		}, nil},
	} {
		var got []string
		c.Host = "here"
		for _, r := range Merge(c.Sightings, nil, time.Now()) {
			got = append(got, strings.Join([]string{r.Label(), string(r.State), r.Entry(time.Now()).Pane}, " "))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestARowKeepsItsKeyButPassesItToNoOtherWrapper(t *testing.T) {
	see := func(pid int, episode string, before []Row) []Row {
		info := emit.Info{State: emit.Idle, Agent: "claude", Episode: episode}
		s := Sightings{Tabs: []panes.Tab{tab("kitty", "7", "1", record(info, nil))}}
		if pid > 0 {
			s.Agents = []wrap.Agent{{Info: info, PID: pid}}
		}
		return Merge(s, before, time.Now())
	}
	shown := see(0, "0123456789ab-1", nil)
	wrapped := see(1, "0123456789ab-2", shown)
	if next := see(2, "ba9876543210-1", wrapped); shown[0].Key != wrapped[0].Key || next[0].Key == wrapped[0].Key {
		t.Errorf("the keys are %q, %q and %q", shown[0].Key, wrapped[0].Key, next[0].Key)
	}
}
