package relay

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// dropStartUpPages unmaps the program's unchanged pages; those that are still needed come back from the page cache.
// Starting up touches much that a wrapper never needs again, such as the templates' libraries.
func dropStartUpPages() {
	maps, _ := os.ReadFile("/proc/self/smaps")
	var start, end uintptr
	readOnlyFile := false
	for line := range strings.Lines(string(maps)) {
		name, rest, _ := strings.Cut(line, " ")
		switch {
		case !strings.HasSuffix(name, ":"):
			_, err := fmt.Sscanf(name, "%x-%x", &start, &end)
			readOnlyFile = err == nil && strings.HasPrefix(rest, "r-") && strings.Contains(rest, " /")
		// A page that the loader has relocated, or a debugger patched, is anonymous and would be lost.
		case name == "Anonymous:" && readOnlyFile && strings.TrimSpace(rest) == "0 kB":
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED)
		}
	}
}
