package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/creack/pty"
)

// peer is what stands between the terminal and the agent.
type peer string

const (
	bare    peer = "bare"
	script  peer = "script"
	tmux    peer = "tmux"
	wrapper peer = "aw"
)

var allPeers = []peer{bare, script, tmux, wrapper}

const (
	cols, rows = 120, 36
	label      = "bench"
	// patience ends a peer that hangs.
	patience = 5 * time.Minute
)

// pane is a role of this program, behind a peer, on a PTY.
type pane struct {
	peer   peer
	cmd    *exec.Cmd
	pty    *os.File
	buffer []byte
	// agent and its parent, which is tmux's server or aw's second process
	agent, parent int
	watchdog      *time.Timer
}

// open starts a role and waits until it is ready. aw watches it with the rules of the named agent.
func (b *bench) open(p peer, agent string, role ...string) *pane {
	pane := &pane{peer: p, buffer: make([]byte, 64<<10)}
	pane.cmd = b.command(b.behind(p, agent, append([]string{b.self, roleFlag}, role...))...)
	pane.pty = must(pty.StartWithSize(pane.cmd, &pty.Winsize{Cols: cols, Rows: rows}))
	check(syscall.SetNonblock(int(pane.pty.Fd()), false))
	pane.watchdog = time.AfterFunc(patience, func() { _ = pane.cmd.Process.Kill() })
	b.panes = append(b.panes, pane)
	pane.await(readyMark)
	must(fmt.Sscan(string(must(os.ReadFile(b.path(pidFile)))), &pane.agent, &pane.parent))
	return pane
}

func (b *bench) openAll(agent string, role ...string) (panes []*pane) {
	for _, p := range b.peers {
		panes = append(panes, b.open(p, agent, role...))
	}
	return panes
}

func (b *bench) behind(p peer, agent string, argv []string) []string {
	switch {
	case p == script && runtime.GOOS == "darwin":
		return append([]string{"script", "-q", os.DevNull}, argv...)
	case p == script:
		return []string{"script", "-q", "-c", "exec '" + strings.Join(argv, "' '") + "'", os.DevNull}
	case p == tmux:
		socket := b.path("tmux" + strconv.Itoa(len(b.panes)))
		return slices.Concat([]string{"tmux", "-S", socket, "-f", os.DevNull}, strings.Fields("start ; set -g status off ; new"),
			argv, strings.Fields("; set -s exit-unattached on"))
	case p == wrapper:
		return append([]string{b.aw, "wrap", "--agent", agent, "--name", label}, argv...)
	}
	return argv
}

func (p *pane) press(keys string) {
	must(p.pty.WriteString(keys))
}

// await reads up to a mark.
func (p *pane) await(mark string) {
	for kept := 0; ; {
		n, err := p.pty.Read(p.buffer[kept:])
		if err != nil {
			fail("%s ended before it showed %q: %q", p.peer, mark, p.buffer[:kept])
		}
		seen := p.buffer[:kept+n]
		if bytes.Contains(seen, []byte(mark)) {
			return
		}
		kept = copy(p.buffer, seen[max(0, len(seen)-200):])
	}
}

// processes are the peer's own, without the agent.
func (p *pane) processes() []int {
	if p.peer == bare {
		return nil
	}
	return slices.Compact([]int{p.cmd.Process.Pid, p.parent})
}

func (p *pane) close() {
	if p.cmd.ProcessState != nil {
		return
	}
	if p.agent != 0 {
		_ = syscall.Kill(p.agent, syscall.SIGKILL)
		_ = syscall.Kill(p.parent, syscall.SIGCONT) // A round that failed may have left tmux stopped.
	} else {
		_ = p.cmd.Process.Kill()
	}
	go func() { _, _ = io.Copy(io.Discard, p.pty) }()
	_ = p.cmd.Wait()
	p.watchdog.Stop()
	_ = p.pty.Close()
}

func closeAll(panes []*pane) {
	for _, p := range panes {
		p.close()
	}
}
