package remote

import (
	"sync"
	"syscall"
)

// running has the process groups of the hosts' commands.
var running sync.Map

// HangUp ends all commands that have been started. One that is still connecting would outlive aw otherwise.
func HangUp() {
	running.Range(func(pid, _ any) bool {
		_ = syscall.Kill(-pid.(int), syscall.SIGKILL) // It may just have ended.
		return true
	})
}
