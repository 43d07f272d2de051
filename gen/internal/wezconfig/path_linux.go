package wezconfig

import (
	"fmt"
	"os"
)

// pathOf finds where an open file lives.
func pathOf(file *os.File) (string, error) {
	return os.Readlink(fmt.Sprintf("/proc/self/fd/%d", file.Fd()))
}
