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

// Options are those of the user's config that concern notices. Package emit exports the type, so it has no exported methods.
type Options struct {
	board.NoticeRules
	// Command takes a notice in place of the desktop, with the title and the body as two more arguments.
	Command []string
	// BannerScript shows and closes a banner on Linux, and MacBannerScript is the AppleScript that shows one.
	BannerScript, MacBannerScript string
	// These shell scripts are empty if the user does not want them.
	SoundScript, AwakeScript string
}

// CanSend says that there is a command or a desktop to take a notice.
func CanSend(o Options) bool { return len(o.Command) > 0 || hasDesktop() }

// Send carries out one decision. owner is the process to whose panes it belongs, and a click on its banner runs the command click.
func Send(o Options, n board.Notice, owner int, click []string) {
	if n.Event == board.Withdrawn {
		if len(o.Command) == 0 {
			_ = start(o.closeCommand(n.Banner, owner))
		}
		return
	}
	var err error
	switch command := slices.Concat(o.Command, []string{n.Title, n.Body}); {
	case n.Event == board.Held:
	case len(o.Command) == 0:
		err = start(o.bannerCommand(n, owner, click), "AW_BANNER_APP=aw")
	case n.Event == board.Reminded:
		err = start(command, "AW_REMINDER=1")
	default:
		err = start(command)
	}
	if err != nil {
		n.Event, n.Reason = board.Held, "not-started"
	}
	Finish(o, n)
}

// Finish plays the sound and keeps the log, for a notice that has been sent in any way, or held back.
func Finish(o Options, n board.Notice) {
	if n.Event == board.Notified && o.SoundScript != "" {
		_ = start([]string{"sh", "-c", o.SoundScript})
	}
	if n.Episode != "" {
		Log(n.Info, n.Event, n.Reason)
	}
}

// start runs a program, if argv is not empty. The program may outlive this process.
func start(argv []string, env ...string) error {
	if len(argv) == 0 {
		return nil
	}
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Env, cmd.SysProcAttr = append(os.Environ(), env...), &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }()
	return nil
}
