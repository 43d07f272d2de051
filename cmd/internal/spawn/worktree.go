package spawn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// worktree returns the folder in which a branch is checked out. If there is none, it makes one beside the repository.
// A branch that exists neither here nor on a remote starts at the commit that is checked out in folder.
func worktree(ctx context.Context, folder, branch string, note func(string)) (string, error) {
	git := func(args ...string) (string, error) {
		out, err := exec.CommandContext(ctx, "git", append([]string{"-C", folder}, args...)...).Output()
		if failure, failed := errors.AsType[*exec.ExitError](err); failed {
			err = errors.New(cmp.Or(strings.TrimSpace(string(failure.Stderr)), err.Error()))
		}
		return string(out), err
	}
	list, err := git("worktree", "list", "--porcelain")
	if err != nil {
		return "", fmt.Errorf("--worktree needs a git repository, and in %s: %w", folder, err)
	}
	if _, err := git("check-ref-format", "refs/heads/"+branch); err != nil || strings.HasPrefix(branch, "-") {
		return "", fmt.Errorf("%q cannot be the name of a branch", branch)
	}
	var first, path string
	for line := range strings.SplitSeq(list, "\n") {
		if listed, isPath := strings.CutPrefix(line, "worktree "); isPath {
			first, path = cmp.Or(first, listed), listed
		} else if line == "branch refs/heads/"+branch {
			if _, err := os.Stat(path); err != nil {
				return "", fmt.Errorf("the worktree of %s, %s, has gone; run git worktree prune", branch, path)
			}
			return path, nil
		}
	}
	path = strings.TrimSuffix(first, ".git") + "-" + strings.ReplaceAll(branch, "/", "-")
	if strings.HasPrefix(filepath.Base(first), ".") { // A repository in app/.bare has its worktrees in app.
		path = filepath.Join(filepath.Dir(first), strings.ReplaceAll(branch, "/", "-"))
	}
	add := []string{"worktree", "add", "-b", branch, path}
	if refs, _ := git("for-each-ref", "--format=%(refname)", "refs/heads/"+branch, "refs/remotes/*/"+branch); strings.Contains(refs, "/"+branch+"\n") {
		add = []string{"worktree", "add", path, branch}
	} else if _, err := os.Lstat(path); err == nil { // git would fail too, but only after it has made the branch.
		return "", fmt.Errorf("cannot make a worktree for %s, as %s is in the way; move that", branch, path)
	}
	if _, err := git(add...); err != nil {
		return "", fmt.Errorf("cannot make a worktree for %s: %w", branch, err)
	}
	note("made the worktree " + path)
	return path, nil
}
