package plain_test

import (
	"slices"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// openAlacritty runs a command in a new window, and returns the window's id.
func openAlacritty(t *testing.T, home *termtest.Home, title string, command ...string) (window string) {
	// Alacritty sets HOME from the list of users.
	cmd := home.Command(slices.Concat([]string{termtest.Need(t, "alacritty"), "-o", "window.title=" + title, "-e", "env", "HOME=" + home.Dir}, command)...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		_ = cmd.Wait()
	})
	termtest.Poll(t, func() error {
		out, err := home.Command("xdotool", "search", "--onlyvisible", "--name", title).Output()
		window = strings.TrimSpace(string(out))
		return err
	})
	return window
}

func TestATurnInTheRealAlacritty(t *testing.T) {
	home := newHome(t, toFile)
	display, bot := home.StartDisplay(), newAgent(t, home, "bot")
	other := openAlacritty(t, home, "other", "cat")
	window := openAlacritty(t, home, "mine", append([]string{"sh", "-c", `read -r _; "$@"; cat`, "sh"}, bot.command()...)...)
	title := func() string { return display.Xdotool("getwindowname", window) }
	display.Focus(window)
	display.Press("Return")
	bot.order(`print \033[?1004h\033]0;✳ Fix the login form\007`)
	bot.enter("working", "")
	expect(t, "⠋ Fix the login form", title)
	display.Focus(other)
	expect(t, focusOut, func() string { return home.Read("bot.input") })

	bot.enter("waiting", "Run it?")
	expect(t, "◆ Fix the login form", title)
	expect(t, "bot is waiting for you\n", func() string { return home.Read("notices") })
	if result := home.Run("aw", "jump"); result.Code != 0 || display.Xdotool("getwindowfocus") != window {
		t.Fatalf("aw jump did not get there: %+v", result)
	}

	bot.enter("working", "")
	display.Focus(other)
	expect(t, focusOut+focusIn+focusOut, func() string { return home.Read("bot.input") })
	bot.enter("done", "")
	expect(t, "● Fix the login form", title)
	display.Focus(window)
	expect(t, "○ Fix the login form", title)
	bot.order("run exit 0")
	expect(t, "mine", title)
}
