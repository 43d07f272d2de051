package relay

import (
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// Terminals name a pane, and open new splits, after its foreground process. That is aw, so aw mimics the agent.

// SetTitle overwrites the arguments that ps and tmux show for this process, as far as the room allows.
// Every string that was cut from os.Args must have been cloned, since it is their memory that changes.
func SetTitle(argv []string) {
	title := strings.Clone(strings.Join(argv, "\x00"))
	start := unsafe.StringData(os.Args[0])
	room := 0
	for i, arg := range os.Args {
		if arg != "" && unsafe.StringData(arg) != (*byte)(unsafe.Add(unsafe.Pointer(start), room)) {
			return // these are not the kernel's strings
		}
		room += len(arg) + 1
		os.Args[i] = strings.Clone(arg)
	}
	if len(os.Args) < 2 || start == nil {
		return
	}
	area := unsafe.Slice(start, room-1)
	clear(area[copy(area, title):])
}

// followDelay is how long after output aw looks at the agent's folder. An idle agent costs nothing.
const followDelay = 250 * time.Millisecond

// follower keeps aw in the folder of the PTY's foreground job.
type cwdFollower struct {
	master, leader, agent int
	due                   atomic.Bool

	mu     sync.Mutex
	folder string
}

func (f *cwdFollower) followSoon() {
	if !f.due.Load() && !f.due.Swap(true) {
		time.AfterFunc(followDelay, func() {
			f.due.Store(false)
			f.follow()
		})
	}
}

func (f *cwdFollower) follow() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	folder, err := f.find()
	if err == nil && folder != f.folder && os.Chdir(folder) == nil {
		f.folder = folder
	}
	return f.folder
}

func (f *cwdFollower) find() (string, error) {
	agentsFolder, err := folderOf(f.agent)
	if err != nil {
		return "", err
	}
	if job, err := foregroundGroup(f.master); err == nil && job != f.agent && job != f.leader {
		if folder, err := folderOf(job); err == nil {
			return folder, nil
		}
	}
	return agentsFolder, nil
}
