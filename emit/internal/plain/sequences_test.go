package plain

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
)

// Whatever an agent calls itself or says, each sequence stays whole, short, and with the fields that it is meant to have.
func FuzzTextStaysText(f *testing.F) {
	for _, text := range []string{"plain", "4;3", "a;status=x\\", "\a\x1b\\\x1b]0;x\u009c\x9c\n", "<b>[x](command:y)", strings.Repeat("日;", 2000)} {
		f.Add(text)
	}
	whole := regexp.MustCompile(`^(\x1b\][^\x00-\x1f\x7f-\x{9f}]*(\a|\x1b\\))+$`)
	f.Fuzz(func(t *testing.T, text string) {
		record := board.Record{Info: protocol.Info{State: protocol.Waiting, Agent: text, Kind: text, Message: text}.Clean()}
		v := view{Record: record, reading: record.Read(time.Now())}
		notice := board.Notice{Title: text + " failed", Body: text}
		escaped := strings.NewReplacer(`\\`, "", `\;`, "")
		for sequence, fields := range map[string]int{
			noticeSequence(byOSC9, notice): 2, noticeSequence(byOSC777, notice): 4, noticeSequence(byOSC99, notice): 5,
			escaped.Replace(sessionStatusOf(v)): 5, programStatusOf(v): 2, agentStatusOf(v): 4, setTitle(text): 0,
		} {
			if !whole.MatchString(sequence) || !utf8.ValidString(sequence) || len(sequence) > 4096 {
				t.Errorf("%q is not whole, or too long", sequence)
			}
			if got := strings.Count(sequence, ";") + 1; fields > 0 && got != fields {
				t.Errorf("%q has %d fields; want %d", sequence, got, fields)
			}
		}
		var event struct{ Summary string }
		body := strings.TrimSuffix(strings.TrimPrefix(agentStatusOf(v), "\x1b]"+warpPrefix), "\x1b\\")
		if err := json.Unmarshal([]byte(body), &event); err != nil || event.Summary != v.message() {
			t.Errorf("Warp would read %q from %q: %v", event.Summary, body, err)
		}
	})
}

func TestOnlyAStatusMarkIsLeftOut(t *testing.T) {
	for title, want := range map[string]string{
		"✳ Fix it": "Fix it", "⠋": "", "[ ! ] Action Required | app": "Action Required | app", "◐\ufe0e Qwen": "Qwen",
		"✋  Action Required (app)": "Action Required (app)", "π - app": "π - app", "●live": "●live", "日本 語": "日本 語",
	} {
		if got := markPattern().ReplaceAllString(title, ""); got != want {
			t.Errorf("%q became %q", title, got)
		}
	}
}
