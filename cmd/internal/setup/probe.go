package setup

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"syscall"
	"time"
)

const probeTimeout = 10 * time.Second

// probed has the answers of probeOnce, by command line.
var probed sync.Map

// Probe runs a program that should answer at once, and returns what it printed, or "".
func Probe(program string, args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	// A session of its own keeps it off the user's terminal, and lets the time-out end its children too.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = time.Second
	out, err := cmd.Output()
	if err != nil {
		return ""
	}
	return string(out)
}

// probeOnce is Probe for an answer that does not change while aw runs.
func probeOnce(program string, args ...string) string {
	answer, _ := probed.LoadOrStore(fmt.Sprint(program, args), sync.OnceValue(func() string { return Probe(program, args...) }))
	return answer.(func() string)()
}

// Version asks a program for its version. It is "" if the program cannot tell.
func Version(program string) string { return VersionIn(probeOnce(program, "--version")) }

// VersionIn finds a version such as 0.41.1, or WezTerm's 20240203, in a text.
func VersionIn(text string) string {
	return regexp.MustCompile(`\d+(\.\d+)+|\b20\d{6}\b`).FindString(text)
}

// Older compares two versions by their numbers.
func Older(version, than string) bool {
	return slices.Compare(numbers(version), numbers(than)) < 0
}

func numbers(version string) []int {
	var parts []int
	for _, digits := range regexp.MustCompile(`\d+`).FindAllString(version, -1) {
		n, _ := strconv.Atoi(digits)
		parts = append(parts, n)
	}
	return parts
}
