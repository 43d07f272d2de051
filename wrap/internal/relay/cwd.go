package relay

import (
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// followDelay is how long after output aw looks at the agent's folder. Without output it does not look.
const followDelay = 250 * time.Millisecond

// cwdFollower keeps aw in the folder of the PTY's foreground job, because terminals open a new split in aw's folder.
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
