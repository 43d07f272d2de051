package tmux

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"

	"aw/emit/internal/protocol"
)

func TestLettersStayInOrderAcrossRotationsAndLeaveNoText(t *testing.T) {
	box := inbox(t.TempDir())
	padding := strings.Repeat("x", rotateAt/10)
	var posted, collected []letter
	for i := range 100 {
		l := letter{"%1", i, []protocol.Var{{Name: "running", Value: padding}}}
		stub, err := box.post(l)
		if err != nil || !stub.isWaiting() {
			t.Fatalf("letter %d is not waiting: %v", i, err)
		}
		if posted = append(posted, l); i%3 == 0 {
			mail := box.collect()
			for _, batch := range mail {
				collected = append(collected, batch.letters...)
			}
			if err := box.erase(mail); err != nil || stub.isWaiting() {
				t.Fatalf("letter %d is still waiting: %v", i, err)
			}
		}
		stub.close()
	}
	if !reflect.DeepEqual(collected, posted) {
		t.Errorf("%d letters came, or in another order; want %d", len(collected), len(posted))
	}
	for _, path := range box.files() {
		if text, _ := os.ReadFile(path); len(text) > 2*rotateAt || len(bytes.Trim(text, "\n")) > 0 {
			t.Errorf("%s keeps %d bytes, or some text", path, len(text))
		}
	}
}

// FuzzLetters checks that no damaged line keeps the next letter from being read as it was written.
func FuzzLetters(f *testing.F) {
	f.Add("%1 0 aw_state", "a b\n")
	f.Add(" \n\n12 x running ?", "")
	f.Fuzz(func(t *testing.T, damaged, value string) {
		want := letter{"%3", 7, []protocol.Var{{Name: "aw_info", Value: value}, {Name: "aw_state", Value: value}}}
		letters := parseLetters(fmt.Appendf(nil, "%s\n%s", damaged, want.line()))
		if got := letters[len(letters)-1]; !reflect.DeepEqual(got, want) {
			t.Fatalf("got %+v; want %+v", got, want)
		}
	})
}
