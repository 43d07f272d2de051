package notify

import (
	"fmt"
	"hash/fnv"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"aw/emit/internal/board"
	"aw/emit/internal/journal"
)

// hasDesktop says that one of the programs which the script uses is installed, and that the user has a desktop's bus or a display.
func hasDesktop() bool {
	_, err := os.Stat(filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), "bus"))
	if err != nil && os.Getenv("DBUS_SESSION_BUS_ADDRESS")+os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") == "" {
		return false
	}
	return slices.ContainsFunc([]string{"notify-send", "gdbus"}, func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	})
}

func (o Options) bannerCommand(n board.Notice, owner int, click []string) []string {
	return append([]string{"sh", "-c", o.BannerScript, "sh", "show", bannerFile(n.Banner, owner), n.Title, asMarkup(n.Body)}, click...)
}

func (o Options) closeCommand(banner string, owner int) []string {
	return []string{"sh", "-c", o.BannerScript, "sh", "close", bannerFile(banner, owner)}
}

// bannerFile is where the script notes what holds a banner. It removes the file once the owner has gone.
func bannerFile(banner string, owner int) string {
	dir, _ := journal.MakeFolder()
	digest := fnv.New64a()
	fmt.Fprint(digest, banner)
	return filepath.Join(dir, "banners", fmt.Sprintf("%x-%d", digest.Sum64(), owner))
}

// asMarkup puts an invisible character after each <, because a desktop may read the body as markup.
func asMarkup(text string) string { return strings.ReplaceAll(text, "<", "<\u200c") }
