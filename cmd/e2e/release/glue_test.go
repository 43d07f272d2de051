package release

import (
	"fmt"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// glue returns what the release's aw gen printed, as a user may have saved it or a running program may still hold it.
func (r release) glue(target string, flags ...string) string {
	return r.stored("glue/"+target, func() string { return r.output(append([]string{"aw", "gen", target}, flags...)...) })
}

func (r release) wantStatusLine(client *termtest.Terminal, want string) {
	r.t.Helper()
	termtest.Poll(r.t, func() error {
		if lines := client.Lines(); !strings.Contains(lines[len(lines)-1], want) {
			return fmt.Errorf("the status line is %q; want %q in it", lines[len(lines)-1], want)
		}
		return nil
	})
}

func (r release) startTmux() (*termtest.Tmux, *termtest.Terminal) {
	const fixedNames = "set -g automatic-rename off\nset -g status-right ''\nset -g status-interval 1\n"
	tmux := r.home.StartTmux(termtest.Need(r.t, "tmux"), fixedNames+r.glue("tmux"))
	return tmux, tmux.Attach("main")
}

func announce(tmux *termtest.Tmux, pane, state, fields string) {
	tmux.Shell(pane, fmt.Sprintf(`aw var aw_info '{"state":"%s",%s}' aw_state %[1]s`, state, fields))
}

func TestTheReleasesTmuxConfig(t *testing.T) {
	eachRelease(t, func(r release) {
		tmux, client := r.startTmux()
		asking := tmux.NewWindow()
		announce(tmux, asking, "waiting", `"agent":"codex","name":"codex","episode":"e1","message":"Run it?"`)
		announce(tmux, tmux.Split(asking), "working", `"agent":"claude","name":"claude","episode":"e2"`)
		r.wantStatusLine(client, "◆ [cx◆ cl⠋] 1:")
		finished := tmux.NewWindow()
		announce(tmux, finished, "done", `"agent":"pi","name":"pi","episode":"e3"`)
		r.wantStatusLine(client, "● 2:")
		tmux.Shell(tmux.NewWindow(), "aw var running make")
		r.wantStatusLine(client, "▶ make 3:")

		termtest.Poll(r.t, func() error {
			if panes := client.Snapshot().Panes; len(panes) != 4 {
				return fmt.Errorf("the snapshot has the panes %+v", panes)
			}
			return nil
		})
		sets := client.Sets("aw_info")
		snapshot := r.portable(sets[len(sets)-1])
		old := r.stored("tmux-snapshot.json", func() string {
			return strings.NewReplacer(r.portable(tmux.Socket), "/socket", client.Snapshot().Client, "/dev/tty").Replace(snapshot) + "\n"
		})
		r.must(covers(decode(old), decode(snapshot)))

		// The jump key runs `aw tmux-hook jump`, and coming to a window runs `aw tmux-hook look`.
		client.Type("\x02y")
		tmux.WaitForFormat("main:", "#{pane_id}", asking)
		tmux.Do("select-window", "-t", finished)
		r.wantStatusLine(client, "○ 2:")
	})
}

// The release's kitty and WezTerm glue tell tmux what the user has seen with this command.
func TestTheReleasesNotesToTmux(t *testing.T) {
	eachRelease(t, func(r release) {
		tmux, client := r.startTmux()
		pane := tmux.NewWindow()
		announce(tmux, pane, "done", `"agent":"pi","episode":"e1"`)
		r.wantStatusLine(client, "● 1:")
		for _, step := range [][2]string{{"e1 seen", "○ 1:"}, {"e1 unread", "● 1:"}} {
			tmux.Do("set-option", "-p", "-t", pane, "@aw_note", step[0], ";", "run-shell", "-C", "#{@aw_sync}")
			r.wantStatusLine(client, step[1])
		}

		// The hooks that the release left in a running server call this.
		tmux.Shell("%0", "aw tmux-hook sync; echo $? >~/code")
		if code := r.home.Read("code"); code != "0\n" {
			r.t.Errorf("aw tmux-hook sync exited %s", code)
		}
	})
}

var startShell = map[string]string{"bash": "bash --norc", "zsh": "zsh -f", "fish": "fish --no-config"}

// In tmux the shells' hooks set their variables with aw var.
func TestTheReleasesShellHooks(t *testing.T) {
	for shell, start := range startShell {
		t.Run(shell, func(t *testing.T) {
			termtest.Need(t, shell)
			eachRelease(t, func(r release) {
				r.home.Write("hooks", r.glue(shell, "--wrap-agents"))
				r.home.Write("bin/claude", "#!/bin/sh\naw state waiting --msg hello && exec cat\n")
				tmux, client := r.startTmux()
				pane := tmux.NewWindow()
				tmux.Type(pane, "PATH=~/bin:$PATH exec "+start)
				tmux.Type(pane, "source ~/hooks")
				tmux.Type(pane, "head -n 1")
				r.wantStatusLine(client, "▶ head 1:")
				tmux.Do("send-keys", "-t", pane, "C-j")
				r.wantStatusLine(client, "* 1:")
				tmux.Type(pane, "claude")
				r.wantStatusLine(client, "◆ 1:")
				r.output("aw", "get", "claude")
			})
		})
	}
}

// After an upgrade, users source their start-up file again in a shell that still has the release's hooks.
func TestTodaysShellHooksReplaceTheReleases(t *testing.T) {
	for shell, start := range startShell {
		t.Run(shell, func(t *testing.T) {
			termtest.Need(t, shell)
			eachRelease(t, func(r release) {
				r.home.Write("old", r.glue(shell, "--wrap-agents"))
				r.home.Write("new", r.output("aw", "gen", shell, "--wrap-agents"))
				r.home.Env = append(r.home.Env, "fish_features=no-query-term")
				term := r.home.Start(strings.Fields(start)...)
				term.Type("source ~/old\r")
				term.WaitForVar("aw_state", "")
				term.Type("source ~/new\rhead -n 1\r")
				term.WaitForVar("running", "head")
				term.Type("\n") // fish may still have the terminal in raw mode, where a carriage return ends no line.
				term.WaitForVar("running", "")
			})
		})
	}
}
