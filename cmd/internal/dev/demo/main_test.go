package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"

	"github.com/creack/pty"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == playerFlag {
		main()
		return
	}
	termtest.Main(m)
}

func TestDemoOnATerminal(t *testing.T) {
	terminal, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer terminal.Close()
	drawn := make(chan string)
	go func() {
		text, _ := io.ReadAll(terminal)
		drawn <- string(text)
	}()
	err = run(termtest.AW(), filepath.Join(termtest.Root(), "testdata/recordings"), &window{out: tty})
	_ = tty.Close()
	if err != nil {
		t.Fatal(err)
	}
	frames, summary, _ := strings.Cut(<-drawn, "\x1b[?1049l")
	for _, want := range []string{"◆", "●", "1: claude", "hello.txt"} {
		if !strings.Contains(frames, want) {
			t.Errorf("%q was never drawn", want)
		}
	}
	if !regexp.MustCompile(`(?s)claude: working.*claude: waiting.*claude: working.*claude: done`).MatchString(summary) {
		t.Errorf("the summary is:\n%s", summary)
	}
}
