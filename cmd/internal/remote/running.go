package remote

import (
	"sync"
	"syscall"
)

// running has the process groups of the hosts' commands.
var running groups

type groups struct{ sync.Map }

func (g *groups) add(pid int) { g.Store(pid, nil) }

func (g *groups) remove(pid int) { g.Delete(pid) }

// HangUp ends all commands that have been started. One that is still connecting would outlive aw otherwise.
func HangUp() {
	running.Range(func(pid, _ any) bool {
		_ = syscall.Kill(-pid.(int), syscall.SIGKILL) // It may just have ended.
		return true
	})
}
