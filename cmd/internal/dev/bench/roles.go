package main

import (
	"fmt"
	"os"

	"golang.org/x/term"
)

// This program plays the agent when its first argument is roleFlag.
const roleFlag = "-role"

const (
	readyMark = "READY"
	pidFile   = "pids"
)

var roles = map[string]func(args []string){
	"flood":  playFlood,
	"echo":   playEcho,
	"replay": playRecording,
	"start":  playStartUp,
	"shell":  playShell,
}

func ready() {
	check(os.WriteFile(pidFile, fmt.Appendln(nil, os.Getpid(), os.Getppid()), 0o600))
	fmt.Print(readyMark)
}

func goRaw() {
	must(term.MakeRaw(0))
}

// key waits for a key, and ends the role when the terminal has gone.
func key() []byte {
	one := make([]byte, 1)
	if n, _ := os.Stdin.Read(one); n == 0 {
		os.Exit(0)
	}
	return one
}

// endMark is the last thing that a role writes.
func endMark(count int) string {
	return fmt.Sprintf("END#%d#", count)
}
