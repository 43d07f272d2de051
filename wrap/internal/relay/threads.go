package relay

import (
	"fmt"
	"runtime"
	"sync"
)

// Go ends the whole process when the kernel refuses it a thread, and Linux counts threads against the limit on
// processes. Go never ends an idle thread, though, so both of aw's processes start all that they will need at once.
const (
	// A process needs a thread for each goroutine that is running or inside a system call. The wrapper has been
	// seen to need 10, and the leader 3.
	wrapperThreads = 14
	leaderThreads  = 4
	// neededTasks is room for those threads, for the Go runtime's own, and for the agent to start.
	neededTasks = wrapperThreads + leaderThreads + 8
)

// ReserveThreads prepares this process to be a relay that survives a full limit on processes.
// Call it as early as possible. If it fails, there is no room for aw and the program should run without it.
func ReserveThreads() error {
	if err := checkRoomForTasks(neededTasks); err != nil {
		return fmt.Errorf("too few processes are left for aw (see ulimit -u): %w", err)
	}
	runtime.GOMAXPROCS(2) // One relays and one reads the screen. Each further one would only cost memory.
	startThreads(wrapperThreads)
	return nil
}

// startThreads makes n goroutines hold a thread each at the same moment.
func startThreads(n int) {
	var holding, done sync.WaitGroup
	holding.Add(n)
	for range n {
		done.Go(func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			holding.Done()
			holding.Wait()
		})
	}
	done.Wait()
}
