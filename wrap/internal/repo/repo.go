// Package repo says which git repository a folder belongs to, and what is checked out there.
// It reads a few of git's small files, and starts no process.
package repo

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const (
	// maxRead is how much is read of any file. It holds the longest path.
	maxRead = 4096
	// shortID is how many digits name a commit.
	shortID      = 7
	branchPrefix = "refs/heads/"
	// reftableStub is what the file HEAD names in a repository that keeps its real HEAD in a reftable.
	reftableStub = "ref: refs/heads/.invalid"
)

// Checkout is what a folder has checked out. It is the zero value outside any repository.
type Checkout struct {
	// Project is the repository's name, which is the same from all its worktrees.
	Project string
	// Branch is the start of a commit's id if no branch is checked out.
	Branch string
}

// Of returns the checkout that holds a folder. It blocks for as long as the file system does.
func Of(folder string) Checkout {
	if real, err := filepath.EvalSymlinks(folder); err == nil {
		folder = real
	}
	for ; filepath.IsAbs(folder); folder = filepath.Dir(folder) {
		if gitDir := gitDirOf(folder); gitDir != "" {
			return Checkout{Project: projectOf(gitDir), Branch: branchOf(gitDir)}
		}
		if folder == "/" {
			break
		}
	}
	return Checkout{}
}

// gitDirOf returns the folder with git's own files, if a folder is the top of a worktree.
func gitDirOf(folder string) string {
	gitDir := filepath.Join(folder, ".git")
	if link, isLink := strings.CutPrefix(firstLine(gitDir), "gitdir: "); isLink {
		return resolve(folder, link)
	}
	if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); err != nil {
		return ""
	}
	return gitDir
}

// projectOf names the folder that all worktrees share. That is app/.git, app/.bare, app.git or .git/modules/app.
func projectOf(gitDir string) string {
	if shared := firstLine(filepath.Join(gitDir, "commondir")); shared != "" {
		gitDir = resolve(gitDir, shared)
	} else if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); err != nil {
		return "" // The repository has been moved away from under its worktree.
	}
	if name := filepath.Base(gitDir); name == ".git" || name == ".bare" {
		gitDir = filepath.Dir(gitDir)
	}
	return strings.Trim(strings.TrimSuffix(filepath.Base(gitDir), ".git"), "/")
}

func branchOf(gitDir string) string {
	in := func(name string) string { return firstLine(filepath.Join(gitDir, name)) }
	head := in("HEAD")
	if head == reftableStub {
		head = reftableHead(filepath.Join(gitDir, "reftable"))
	}
	if ref, isRef := strings.CutPrefix(head, "ref: "); isRef {
		return strings.TrimPrefix(ref, branchPrefix)
	}
	if !isID(head) {
		return ""
	}
	// A rebase and a bisection detach HEAD, but the work still belongs to the branch that they began on.
	if branch, ok := strings.CutPrefix(cmp.Or(in("rebase-merge/head-name"), in("rebase-apply/head-name")), branchPrefix); ok {
		return branch
	}
	if start := in("BISECT_START"); start != "" && !isID(start) {
		return start
	}
	return head[:shortID]
}

func isID(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}

func resolve(base, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(base, path)
	}
	return filepath.Clean(path)
}

func firstLine(path string) string {
	line, _, _ := strings.Cut(string(readStart(path)), "\n")
	return strings.TrimSpace(line)
}

// readStart returns the start of a plain file. It opens nothing else, since a FIFO would block and a device may act on it.
func readStart(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, maxRead))
	return start
}
