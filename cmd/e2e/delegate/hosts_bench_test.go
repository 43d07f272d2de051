package delegate

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"aw/cmd/internal/dev/termtest"
)

// BenchmarkHosts lists 10 hosts of 10 agents, each behind a real sshd. Its peer is ssh running true on all of them at once.
func BenchmarkHosts(b *testing.B) {
	home, hosts := termtest.NewHome(b), map[string][]string{}
	var far *termtest.Home
	for h := range 10 {
		far = termtest.NewHome(b)
		hosts[fmt.Sprint("host", h)] = far.StartSSHHost()
		for a := range 10 {
			far.Start("aw", "wrap", "--name", fmt.Sprint("agent", a), termtest.Root()+"/cmd/e2e/deck/testdata/agent.sh", "x").WaitForVar("aw_state", "idle")
		}
	}
	home.SetHosts(hosts)
	watch := home.Start("aw", "list", "--all", "--watch")
	for host := range hosts {
		watch.WaitFor(host + ":agent9")
	}
	name := "agent0"
	times := map[string][]time.Duration{}
	measure := func(name string, work func()) {
		began := time.Now()
		work()
		times[name] = append(times[name], time.Since(began))
	}
	for round := 0; b.Loop(); round++ {
		measure("list-ms", func() {
			if result := home.Run("aw", "list", "--all", "--json"); strings.Count(result.Stdout, `"wrapped":true`) != 100 {
				b.Fatalf("%+v", result)
			}
		})
		measure("ssh-ms", func() {
			var all sync.WaitGroup
			for _, command := range hosts {
				all.Go(func() { home.Run(append(slices.Clone(command), "true")...) })
			}
			all.Wait()
		})
		measure("change-ms", func() {
			home.Run("env", "XDG_RUNTIME_DIR="+far.Dir, "aw", "rename", name, fmt.Sprint("renamed", round))
			name = fmt.Sprint("renamed", round)
			watch.WaitFor(fmt.Sprint("renamed", round))
		})
	}
	for name, all := range times {
		slices.Sort(all)
		b.ReportMetric(float64(all[len(all)/2].Milliseconds()), name)
	}
}
