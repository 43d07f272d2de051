package notify

import "aw/emit/internal/board"

func hasDesktop() bool { return true }

// bannerCommand leaves out the click, which AppleScript's banners do not report.
func (o Options) bannerCommand(n board.Notice, _ int, _ []string) []string {
	return []string{"osascript", "-e", o.MacBannerScript, n.Title, n.Body}
}

// closeCommand is empty, because AppleScript cannot take a banner back.
func (Options) closeCommand(string, int) []string { return nil }
