package tmux

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"sync"
)

// isAW is false in a program that only imports aw, which tmux cannot call.
var isAW = sync.OnceValue(func() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && build.Path == "aw/cmd/aw"
})

// ownProgram is how tmux can run aw, which need not be on its PATH. It is empty if there is no way.
// Package managers keep a link in one place and delete the versioned folder behind it, so a link is preferred.
func ownProgram() string {
	if !isAW() {
		return ""
	}
	self, _ := os.Executable()
	onPath, _ := exec.LookPath("aw")
	for _, link := range []string{os.Args[0], onPath} {
		if filepath.IsAbs(link) && isSameFile(link, self) {
			return link
		}
	}
	if _, err := os.Stat(self); err != nil && filepath.IsAbs(onPath) {
		return onPath
	}
	return self
}

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
