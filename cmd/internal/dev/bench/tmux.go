package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"
)

// inTmux measures what aw costs in a tmux that has its status line.
func inTmux(b *bench) (result []row) {
	if !installed("tmux") || !hasProc() {
		return []row{{what: "aw in tmux", skipped: "needs tmux and Linux's /proc"}}
	}
	check(os.WriteFile(b.path("aw.conf"), []byte(b.output(b.aw, "gen", "tmux")), 0o600))
	for _, sh := range shells {
		result = append(result, b.promptInTmux(sh))
	}
	return append(result, b.burst()...)
}

// promptInTmux is how much the hooks add to the wait for a prompt, in the worst of three ways to type.
func (b *bench) promptInTmux(sh shell) row {
	r := row{what: sh.name + "'s hooks in tmux, a prompt", figureUnit: " ms", limit: 3}
	if !installed(sh.name) {
		r.skipped = "needs " + sh.name
		return r
	}
	var panes []*pane
	for _, hooks := range []string{"", sh.hooks} {
		p := b.open(tmux, "", "shell", sh.name, b.shellHome(sh.rc, sh.countingPrompt+"\n"+hooks))
		b.output("tmux", "-S", p.cmd.Args[2], "source-file", b.path("aw.conf"), ";", "set", "-g", "status", "on")
		panes = append(panes, p)
	}
	defer closeAll(panes)

	// After such a pause the last command's publisher has gone, so each command has to start one.
	const pacedCommands, pause = 31, 150 * time.Millisecond
	times := map[*pane][]float64{}
	for count := range pacedCommands {
		for _, p := range inTurn(panes, count) {
			if count == 0 {
				p.await(promptMark(0))
			}
			time.Sleep(pause)
			start := time.Now()
			p.press("pwd -P\r")
			p.await(promptMark(count + 1))
			times[p] = append(times[p], milliseconds(time.Since(start)))
		}
	}
	paced := median(times[panes[1]]) - median(times[panes[0]])
	inARow := costOfRounds(panes, 0, func(*pane) string { return sh.commands(commandsInRound) }) / commandsInRound
	// A stopped tmux reads nothing, so all that these commands print must fit into the PTY.
	const whileStopped = 10
	stopped := costOfRounds(panes, mostRounds, func(p *pane) string {
		return fmt.Sprintf("kill -STOP %d\r%skill -CONT %[1]d; ", p.parent, sh.commands(whileStopped-1))
	}) / whileStopped
	r.figure = max(paced, inARow, stopped)
	r.detail = fmt.Sprintf("%.2f ms after a pause, %.2f in a row, %.2f with tmux stopped", paced, inARow, stopped)
	return r
}

func promptMark(count int) string { return "<" + strconv.Itoa(count) + ">" }

// burst has 100 wrapped agents change their state at once, under two clients.
func (b *bench) burst() []row {
	const agents = 100
	socket := b.path("burst")
	do := func(args ...string) string { return b.output(append([]string{"tmux", "-u", "-S", socket}, args...)...) }
	pid := must(strconv.Atoi(strings.TrimSpace(do("-f", b.path("aw.conf"), "new-session", "-d", "-P", "-F", "#{pid}", "cat"))))
	defer do("kill-server")
	for range 2 {
		client := b.command("tmux", "-u", "-S", socket, "attach")
		terminal := must(pty.StartWithSize(client, &pty.Winsize{Cols: 200, Rows: 50}))
		go func() { _, _ = io.Copy(io.Discard, terminal); _ = client.Wait(); _ = terminal.Close() }()
	}
	var fifos []*os.File
	for i := range agents {
		path := b.path("fifo" + strconv.Itoa(i))
		check(syscall.Mkfifo(path, 0o600))
		fifos = append(fifos, must(os.OpenFile(path, os.O_RDWR, 0)))
		defer fifos[i].Close()
		do("new-window", "-d", b.aw, "wrap", "cat", path)
	}

	var lag, work float64
	for round, change := range [][2]string{{"working", "⠋"}, {"blocked", "◆"}, {"working", "⠋"}, {"blocked", "◆"}} {
		start, before := time.Now(), cpuOf(pid)
		for _, fifo := range fifos {
			must(fmt.Fprintf(fifo, "\x1b]7501;state=%s\x1b\\", change[0]))
		}
		for strings.Count(do("list-windows", "-F", "#{E:@aw_glyph}"), change[1]) < agents {
			if time.Sleep(50 * time.Millisecond); time.Since(start) > patience {
				fail("not all windows of tmux came to show %s", change[1])
			}
		}
		took := time.Since(start)
		time.Sleep(time.Second) // What the server does afterwards counts too.
		if round > 0 {          // In the first round, wrappers are still starting.
			lag, work = max(lag, took.Seconds()), max(work, (cpuOf(pid)-before).Seconds())
		}
	}
	return []row{
		{what: "100 panes change: the last glyph", figure: lag, figureUnit: " s", limit: 2},
		{what: "and the tmux server's CPU", figure: work, figureUnit: " s", limit: 1.5},
	}
}
