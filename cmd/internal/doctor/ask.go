package doctor

import (
	"os"
	"regexp"
	"time"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

const (
	nameQuery = "\x1b[>q"
	// Every terminal answers this query (DA1), which ends the wait for the others.
	lastQuery    = "\x1b[c"
	replyTimeout = time.Second
	maxReply     = 4096
)

// askTerminal asks for the terminal's name, and whatever else is given. It returns all replies.
func askTerminal(queries string) string {
	fd := int(os.Stdin.Fd())
	// In a script or the background, the replies could go to another reader.
	group, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
	if err != nil || group != unix.Getpgrp() || !term.IsTerminal(int(os.Stdout.Fd())) || os.Getenv("TERM") == "dumb" {
		return ""
	}
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return ""
	}
	defer func() { _ = term.Restore(fd, cooked) }()
	if _, err := os.Stdout.WriteString(nameQuery + queries + lastQuery); err != nil {
		return ""
	}
	return string(readReplies(fd))
}

// nameIn returns the name and version among a terminal's replies, or "".
func nameIn(replies string) string {
	if match := regexp.MustCompile(`\x1bP>\|([^\x1b]*)\x1b\\`).FindStringSubmatch(replies); match != nil {
		return match[1]
	}
	return ""
}

func readReplies(fd int) []byte {
	var replies []byte
	last, buffer := regexp.MustCompile(`\x1b\[\?[\d;]*c`), make([]byte, maxReply)
	for deadline := time.Now().Add(replyTimeout); time.Now().Before(deadline) && len(replies) < maxReply && !last.Match(replies); {
		// macOS cannot poll a tty.
		var readable unix.FdSet
		readable.Set(fd)
		timeout := unix.NsecToTimeval(int64(time.Until(deadline)))
		if ready, _ := unix.Select(fd+1, &readable, nil, nil, &timeout); ready <= 0 {
			continue
		}
		n, _ := unix.Read(fd, buffer)
		if n <= 0 {
			break
		}
		replies = append(replies, buffer[:n]...)
	}
	return replies
}
