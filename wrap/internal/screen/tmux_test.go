package screen

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"aw/wrap/internal/cast"

	"pgregory.net/rapid"
)

// tmuxPane is the only pane of a private tmux. The test stands in for its program, by using its terminal directly.
type tmuxPane struct {
	t       *testing.T
	socket  string
	tty     *os.File
	replies *bufio.Reader
}

func startTmux(t *testing.T) *tmuxPane {
	t.Parallel()
	if _, err := exec.LookPath("tmux"); err != nil && os.Getenv("AW_TEST_NO_SKIP") == "" {
		t.Skip("needs tmux")
	}
	dir, err := os.MkdirTemp("/tmp", "aw") // t.TempDir can be too long for the path of a socket.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	pane := &tmuxPane{t: t, socket: filepath.Join(dir, "socket")}
	path := pane.do("-f", os.DevNull, "new-session", "-d", "-P", "-F", "#{pane_tty}", "sleep", "600")
	t.Cleanup(func() { pane.do("kill-server") })
	if pane.tty, err = os.OpenFile(path, os.O_RDWR|syscall.O_NOCTTY, 0); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = pane.tty.Close() })
	pane.replies = bufio.NewReader(pane.tty)
	// tmux sets the modes just before it runs the pane's program.
	for deadline := time.Now().Add(time.Minute); pane.do("display", "-p", "#{pane_current_command}") != "sleep"; {
		if time.Now().After(deadline) {
			t.Fatal("the pane's program has not started")
		}
	}
	raw := exec.Command("stty", "raw", "-echo", "-opost")
	raw.Stdin = pane.tty
	if out, err := raw.CombinedOutput(); err != nil {
		t.Fatalf("stty: %v: %s", err, out)
	}
	return pane
}

func (p *tmuxPane) do(args ...string) string {
	command := exec.Command("tmux", append([]string{"-u", "-S", p.socket}, args...)...)
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "SHELL=/bin/sh", "LANG=en_US.UTF-8"}
	out, err := command.CombinedOutput()
	if err != nil {
		p.t.Fatalf("tmux %q: %v: %s", args, err, out)
	}
	return strings.TrimSuffix(string(out), "\n")
}

// write returns once tmux has read the output, which it shows by answering a query that no agent asks.
func (p *tmuxPane) write(output string) {
	// Closing the pane ends the read, if the answer never comes.
	defer time.AfterFunc(time.Minute, func() { _ = exec.Command("tmux", "-S", p.socket, "kill-server").Run() }).Stop()
	_, err := p.tty.WriteString(output + "\x1b[5n")
	for reply := ""; err == nil && !strings.HasSuffix(reply, "\x1b[0n"); {
		reply, err = p.replies.ReadString('n')
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

// reset returns a screen that is as blank and as large as the pane now is.
func (p *tmuxPane) reset(cols, rows int) *Screen {
	p.write("\x1b[?1049l\x1bc\x1b7")
	p.do("clear-history", ";", "resize-window", "-x", strconv.Itoa(cols), "-y", strconv.Itoa(rows))
	return New(cols, rows)
}

// compare returns an error unless the screen has the pane's text, cursor and styles.
func (p *tmuxPane) compare(s *Screen) error {
	const cursor = "cursor at #{?#{==:#{cursor_x},#{pane_width}},#{e|-:#{cursor_x},1},#{cursor_x}},#{cursor_y}"
	want := strings.Split(p.do("capture-pane", "-p", ";", "display", "-p", cursor), "\n")
	snap := s.Snapshot()
	for y, got := range append(snap.Lines, fmt.Sprintf("cursor at %d,%d", snap.CursorX, snap.CursorY)) {
		if line := strings.TrimRight(strings.ReplaceAll(expandTabs(want[y]), "\u00a0", " "), " "); got != line {
			return fmt.Errorf("row %d is\n%q, but tmux has\n%q", y, got, line)
		}
	}
	return p.compareStyles(s)
}

// compareStyles draws tmux's account of the pane on one new screen, and Styled on another. tmux leaves out the erased cells at a line's end.
func (p *tmuxPane) compareStyles(s *Screen) error {
	captured := strings.Split(p.do("capture-pane", "-peN"), "\n")
	theirs, ours := New(s.grid.cols, s.grid.rows), New(s.grid.cols, s.grid.rows)
	for y, line := range s.Styled() {
		theirs.Write(fmt.Appendf(nil, "\x1b[%dH%s", y+1, captured[y]))
		ours.Write(fmt.Appendf(nil, "\x1b[%dH%s", y+1, line))
		end := theirs.Snapshot().CursorX
		for x := range end {
			want, got := theirs.StyleAt(x, y), ours.StyleAt(x, y)
			if got != want && (x < Width(s.Snapshot().Lines[y]) || got.HasBackground() || want.HasBackground()) {
				return fmt.Errorf("row %d differs in column %d:\n%q, but tmux has\n%q", y, x, line, captured[y])
			}
		}
	}
	return nil
}

// expandTabs is for tmux 3.6 and later, which keep the tabs that a program wrote.
func expandTabs(line string) string {
	for before, after, found := strings.Cut(line, "\t"); found; before, after, found = strings.Cut(line, "\t") {
		line = before + strings.Repeat(" ", tabWidth-Width(before)%tabWidth) + after
	}
	return line
}

// What terminals disagree on is left out: a backspace or tab at the ends of a line, inserting or deleting lines outside
// the scroll region or the first column, and erasing or shifting half of a wide character.
func TestRandomOutputLooksAsInTmux(t *testing.T) {
	t.Parallel()
	for name, pieces := range map[string]*rapid.Generator[string]{
		"drawing": rapid.OneOf(
			rapid.StringMatching(`[a-z ]{1,14}|\r\n|[─✳\n]|e\x{301}`),
			rapid.StringMatching(`\r(\x1b[DEM]|\x1b\[[0-3]?[EFSTd]|\x1b\[[23]d\x1b\[[0-3]?[LM])`),
			rapid.StringMatching(`\x1b\[([0-6]?;1?[0-9]?H|[0-9]?[ABCG]|[0-2]?[JK])`),
			rapid.StringMatching(`\x1b\[([0-479]|2[2-479]|[34][0-79]|(9|10)[0-7]|[34]8;(5;[1-9]?[0-9]|2;1;[0-9];255)|4:[03]|38:2::1:2:3|1;;3)m`),
			rapid.StringMatching(`\x1b\[[2-5]G(\x08|\x1b\[[0-3]?[@PXD]|x\x1b\[[0-3]b)`),
			rapid.StringMatching(`\x1b([78]|\[[su]|\[([1-2];[3-5])?r)`),
			rapid.StringMatching(`\r\x1b\[\?1049h[a-z\n]{0,9}\x1b\[\?1049l`),
		),
		"tabs":            rapid.StringMatching(`[a-z]{0,7}\t[a-z]{0,6}\r\n`),
		"wide characters": rapid.StringMatching(`[日本🙂é]{1,5}|\r\n|\x1b\[[1-9]G`),
	} {
		t.Run(name, func(t *testing.T) {
			pane := startTmux(t)
			rapid.Check(t, func(t *rapid.T) {
				output := strings.Join(rapid.SliceOfN(pieces, 10, 60).Draw(t, "output"), "")
				s := pane.reset(12, 5)
				pane.write(output)
				s.Write([]byte(output))
				if err := pane.compare(s); err != nil {
					t.Fatalf("after %q, %v", output, err)
				}
			})
		})
	}
}

// This takes every fifth recording, to stay quick.
func TestRealAgentsLookAsInTmux(t *testing.T) {
	pane := startTmux(t)
	paths, _ := filepath.Glob("../../../testdata/recordings/*/*.cast.gz")
	compared := 0
	for i := 0; i < len(paths); i += 5 {
		compared += compareRecording(t, pane, paths[i])
	}
	if compared < 100 {
		t.Errorf("only %d screens were compared", compared)
	}
}

// compareRecording compares the screens at a recording's markers, and returns how many those were.
func compareRecording(t *testing.T, pane *tmuxPane, path string) (compared int) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	recording, err := cast.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	s, output := pane.reset(recording.Width, recording.Height), ""
	for event, err := range recording.Events() {
		switch {
		case err != nil:
			t.Fatal(err)
		case event.Kind == cast.Resize:
			return compared // tmux wraps its lines anew, while the screen waits for the agent to repaint.
		case event.Kind == cast.Output:
			output += event.Data
			s.Write([]byte(event.Data))
		case event.Kind == cast.Marker && output != "" && s.state == inText:
			pane.write(output)
			output, compared = "", compared+1
			if err := pane.compare(s); err != nil {
				t.Fatalf("%s at %v: %v", path, event.At, err)
			}
		}
	}
	return compared
}
