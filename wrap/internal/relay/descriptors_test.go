package relay

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/sys/unix"
)

func TestDescriptorsAreFoundEvenIfTheyCannotBeListed(t *testing.T) {
	fd, err := unix.Open(os.DevNull, unix.O_RDONLY, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer closeAll(fd)
	// The first cannot be opened, and the second cannot be read as a folder.
	for _, folder := range []string{filepath.Join(t.TempDir(), "missing"), os.DevNull, openFDs} {
		if !slices.Contains(candidateFDs(folder), fd) {
			t.Errorf("with the folder %s, descriptor %d is not found", folder, fd)
		}
	}
	if !slices.Contains(inheritedFDs(), fd) {
		t.Error("it does not count as inherited")
	}
	if unix.CloseOnExec(fd); slices.Contains(inheritedFDs(), fd) {
		t.Error("it counts as inherited though it is close-on-exec")
	}
}
