package relay

import (
	"os"
	"strings"
	"unsafe"
)

// SetTitle overwrites the arguments that ps and tmux show for this process, as far as the room allows. Terminals
// name a pane after its foreground process, which is aw, so aw takes the agent's name.
//
// The memory behind os.Args changes, so the caller must first clone every string that it has taken from there.
func SetTitle(argv []string) {
	title := strings.Clone(strings.Join(argv, "\x00"))
	start := unsafe.StringData(os.Args[0])
	room := 0
	for i, arg := range os.Args {
		if arg != "" && unsafe.StringData(arg) != (*byte)(unsafe.Add(unsafe.Pointer(start), room)) {
			return // Someone has replaced os.Args, so these are not the kernel's strings.
		}
		room += len(arg) + 1
		os.Args[i] = strings.Clone(arg)
	}
	if len(os.Args) < 2 || start == nil {
		return
	}
	area := unsafe.Slice(start, room-1)
	clear(area[copy(area, title):])
}
