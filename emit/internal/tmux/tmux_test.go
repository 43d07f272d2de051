package tmux

import (
	"fmt"
	"net"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aw/emit/internal/protocol"
)

func TestServerOfReadsAnySocket(t *testing.T) {
	for variable, want := range map[string]string{"/a/b,12,0": "/a/b 12", "/a,b/c,12,-1": "/a,b/c 12", "1": "1 0"} {
		if server := ServerOf(variable); fmt.Sprint(server.socket, " ", server.pid) != want {
			t.Errorf("%q gives %+v; want %s", variable, server, want)
		}
	}
}

func TestTheGlyphGoesInsideAFormatThatHasABackground(t *testing.T) {
	// ^ stands for the glyph in front, and * for the one inside.
	for _, want := range []string{
		"^#I:#W#{?window_flags,#{window_flags}, }",
		"^#[fg=red,bg=default] #I",
		"^#I #[bg=red]#W",
		"^#[bg=red] #{b:pane_current_path}",
		"^",
		"^#[bg=red]#",
		"#[fg=blue,bg=default](#[fg=black,bg=blue] *#I #W #[fg=blue,bg=default])",
		"#[fg=#11111b,bg=#{@thm_overlay}]#[reverse](#[none]*#I #T",
		"#[bg=red]#{?window_zoomed_flag,#W,#{?a,#},#I}} #(number.sh #I) ##I *#{=10:window_name}",
	} {
		own := strings.NewReplacer("^", "", "*", "").Replace(want)
		got := withGlyph(own)
		if got != strings.NewReplacer("^", glyphInFront, "*", glyphInside).Replace(want) {
			t.Errorf("got %q; want %q", got, want)
		}
		if back := withoutGlyph(got+" more", got); back != own+" more" {
			t.Errorf("%q without the glyph is %q", got, back)
		}
	}
	if own := glyphInFront + "#W"; withoutGlyph(own, glyphInFront+"#I") != own {
		t.Error("a glyph that the user placed was taken out")
	}
}

func TestALockThatIsNeverReleasedIsReplacedAndItsHolderKnows(t *testing.T) {
	t.Chdir(t.TempDir()) // The path of a socket must be short.
	socket := filepath.Join(".", "socket")
	listener, err := net.Listen("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	first := openLedger(socket, false)
	first.Sent["/dev/tty1"] = receipt{Digest: 7}
	first.close()

	stuck := openLedger(socket, false)
	close(stuck.closed) // Its heartbeat ends, as if its process had been stopped.
	defer stuck.file.Close()
	next := openLedger(socket, false)
	if !stuck.isLost() || next.isLost() || next.Sent["/dev/tty1"].Digest != 7 {
		t.Fatalf("the stuck holder has lost the lock: %v; the next one has %+v", stuck.isLost(), next)
	}
	next.close()
	last := openLedger(socket, false)
	defer last.close()
	if last.Sent["/dev/tty1"].Digest != 7 {
		t.Fatalf("the ledger is now %+v", last)
	}
}

// FuzzRecord checks that no pair of values puts a control character into a snapshot or a tmux command,
// or a format of its own into a drawing.
func FuzzRecord(f *testing.F) {
	f.Add(`{"state":"done","name":"a\n'b\u001b","panes":[{"state":"idle","agent":"\r#"},{"state":"no"}]}`, "done")
	f.Add(`{"state":"blocked","agent":"\u0000"}`, "waiting")
	f.Add("", "#(a)|%")
	f.Fuzz(func(t *testing.T, info, word string) {
		u := update{Server: &Server{}, view: &view{options: &options{MaxChips: 4, CommandWidth: 64}, panes: []pane{{id: "%0", record: &record{}}}}, now: time.Now()}
		p := &u.view.panes[0]
		p.record.Set(protocol.Var{Name: "aw_info", Value: info}, u.now)
		for _, name := range []string{"aw_state", "running", "spinner"} {
			p.record.Set(protocol.Var{Name: name, Value: word}, u.now)
		}
		u.store(p)
		u.draw()
		for line := range strings.Lines(u.commands.String()) {
			if !strings.HasPrefix(line, "'set-option' ") && !strings.HasPrefix(line, "'run-shell' ") || strings.ContainsAny(line, "\x00\r\x1b") {
				t.Fatalf("a command is %q", line)
			}
		}
		if drawing := u.view.options.glyph(p.record.Shown(), u.now); strings.Contains(drawing, "#(") || strings.ContainsAny(drawing, "%|") {
			t.Fatalf("the drawing is %q", drawing)
		}
		for _, v := range u.snapshot(client{}, "").Announcement(u.now) {
			if v.Check() != nil || strings.Contains(strings.ReplaceAll(v.Value, `\\`, ""), `\u001b`) {
				t.Fatalf("%s is %q", v.Name, v.Value)
			}
		}
	})
}

func FuzzView(f *testing.F) {
	f.Add("S|1|3.3a|screen|h||||||||aw\nL|/@0-3|\nN|$0||main\nC|/dev/pts/1|$0|2|5|focused|0|0|1|xterm|\n" +
		"P|%0|@0|$0|/dev/pts/2|3|0|0|1|1|0|0||||done|eyJhZ2VudHMiOlt7InN0YXRlIjoiZG9uZSJ9XX0=|aw:1 0 aw_state ZG9uZQ==,|2|a|b seen\n")
	f.Fuzz(func(t *testing.T, out string) {
		u := update{Server: &Server{}, view: parseView(out), news: map[string]*news{}, now: time.Now()}
		for _, p := range u.view.distinctPanes() {
			u.applyForwarded(p)
		}
		u.followLooks()
		for _, c := range u.view.clients {
			for _, r := range u.snapshot(c, "").Panes {
				if u.view.paneIn(c.session, r.ID) == nil {
					t.Fatalf("%+v names no pane of the session", r)
				}
			}
		}
	})
}

func FuzzFormat(f *testing.F) {
	f.Add("#[bg=red]#{?a,#(b #I),#[c]} #W")
	f.Fuzz(func(t *testing.T, own string) {
		if made := withGlyph(own); !strings.Contains(own, "@aw_") && withoutGlyph(made, made) != own {
			t.Fatalf("%q became %q", own, made)
		}
	})
}
