// Package notify carries out the board's decisions about notices where no terminal's glue does:
// it runs the user's command or shows a banner, plays the sound, and keeps the log.
package notify

import (
	"os"
	"os/exec"
	"slices"
	"syscall"

	"aw/emit/internal/board"
)

// Options are those of the user's config that concern notices.
type Options struct {
	board.NoticeRules
	// Command takes a notice in place of the desktop, with the title and the body as two more arguments.
	Command []string
	// These are shell scripts. The last two are empty if the user does not want them.
	BannerScript, SoundScript, AwakeScript string
}

// Send carries out one decision, and says whether a notice has been handed on. A click on its banner runs the command click.
func (o Options) Send(n board.Notice, click []string) (handedOn bool) {
	if n.Event == board.Withdrawn {
		return len(o.Command) == 0 && o.withdraw(n.Banner)
	}
	Log(n.Info, n.Event, n.Reason)
	if n.Event == board.Held {
		return false
	}
	if n.Event == board.Notified && o.SoundScript != "" {
		start([]string{"sh", "-c", o.SoundScript})
	}
	switch command := slices.Concat(o.Command, []string{n.Title, n.Body}); {
	case len(o.Command) == 0:
		return o.show(n, click)
	case n.Event == board.Reminded:
		return start(command, "AW_REMINDER=1")
	default:
		return start(command)
	}
}

// start runs a program that may outlive this process, and says whether it could.
func start(argv []string, env ...string) bool {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), env...), &syscall.SysProcAttr{Setsid: true}
	if cmd.Start() != nil {
		return false
	}
	go func() { _ = cmd.Wait() }()
	return true
}

func (o Options) show(n board.Notice, click []string) bool { return false }
func (o Options) withdraw(string) bool                     { return false }
