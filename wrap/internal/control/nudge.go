package control

import (
	"os"
	"time"
)

// Nudge wakes whoever watches the folder. A wrapper calls it before it stops, since stopping raises no event.
func Nudge() {
	now := time.Now()
	_ = os.Chtimes(Folder(), now, now) // With no folder, nobody is watching.
}
