package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// hasProc reports Linux's /proc, where CPU time and memory are read.
func hasProc() bool {
	_, err := os.Stat("/proc/self/smaps_rollup")
	return err == nil
}

func skip(rows ...row) []row {
	for i := range rows {
		rows[i].skipped = "needs Linux's /proc"
	}
	return rows
}

// cpu is the time that the peer's threads have run, to the nanosecond.
func (p *pane) cpu() (total time.Duration) {
	for _, pid := range p.processes() {
		total += cpuOf(pid)
	}
	return total
}

func cpuOf(pid int) (total time.Duration) {
	threads := must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid)))
	if len(threads) == 0 {
		fail("no schedstat for process %d", pid)
	}
	for _, thread := range threads {
		var ran time.Duration
		must(fmt.Sscan(string(must(os.ReadFile(thread))), &ran))
		total += ran
	}
	return total
}

// megabytes is the peer's proportional set size.
func (p *pane) megabytes() (total float64) {
	for _, pid := range p.processes() {
		_, rest, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", pid)))), "\nPss:")
		var kibibytes float64
		must(fmt.Sscan(rest, &kibibytes))
		total += kibibytes * 1024 / 1e6
	}
	return total
}

func idle(b *bench) []row {
	const what, settle, period = "CPU in 10 idle seconds", 2 * time.Second, 10 * time.Second
	if !hasProc() {
		return skip(row{what: what})
	}
	panes := b.openAll("claude", "echo")
	defer closeAll(panes)
	time.Sleep(settle)
	used := map[peer]float64{}
	for _, p := range panes {
		used[p.peer] = -milliseconds(p.cpu())
	}
	time.Sleep(period)
	for _, p := range panes {
		used[p.peer] += milliseconds(p.cpu())
	}
	return []row{absolute(what, "ms", used, 10)}
}
