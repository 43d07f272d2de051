package live

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/control"
	"aw/wrap/internal/engine"
	"aw/wrap/internal/payload"
	"aw/wrap/internal/transcript"
)

// An agent may store a reply a moment after it has shown it.
const (
	storedWithin = time.Second
	lookAgainIn  = 200 * time.Millisecond
)

// LastReply returns the reply that ended the latest turn. It never gives that of an earlier one.
func (w *Wrapper) LastReply() (control.Reply, error) {
	var turn engine.LastTurn
	var status control.Status
	if err := w.do(answerWithin, func(r *run) {
		r.publish()
		turn, status = r.engine.LastTurn(), r.feed.Latest()
	}); err != nil {
		return control.Reply{}, err
	}
	switch {
	case status.Starting, status.State == emit.Working, status.State == emit.Unknown:
		return control.Reply{}, errors.New("its turn has not ended, so it has no reply yet; use aw wait first")
	case status.State == emit.Waiting, status.State == emit.Error, status.State == emit.Limited:
		return control.Reply{}, fmt.Errorf("it has no reply, as it is %s; aw read shows its screen", strings.TrimSuffix(string(status.State)+": "+status.Message, ": "))
	case status.Fresh:
		return control.Reply{}, errors.New("it has had no turn yet; aw read shows its screen")
	}
	told, isWhole := w.uncut(turn.Told)
	if turn.IsExact && isWhole && told != "" {
		return control.Reply{Text: told}, nil
	}
	switch stored, found := storedReply(turn, w.place.Last().Folder, status); {
	case found && stored == "":
		return control.Reply{}, errors.New("its last turn ended without a reply; aw read shows its screen")
	case found && turn.WasStopped:
		return control.Reply{Text: stored, Doubt: "its turn did not end by itself, so this is only what it had written by then"}, nil
	case found:
		return control.Reply{Text: stored}, nil
	case !isWhole:
		return control.Reply{Text: told, Doubt: "its hook has cut the reply short; run aw install, and restart the agent"}, nil
	case told != "":
		return control.Reply{Text: told}, nil
	}
	doubt := "this was read from its screen, so it may be cut, and is wrapped as it is there"
	if turn.CouldTell {
		doubt += "; its hooks would give all of it, so run aw install and restart it"
	}
	return control.Reply{Text: strings.Trim(turn.Shown, "\n"), Doubt: doubt}, nil
}

func storedReply(turn engine.LastTurn, folder string, status control.Status) (reply string, found bool) {
	if turn.Transcript.Files == "" {
		return "", false
	}
	defer debug.FreeOSMemory() // The wrapper lives on, and the files may be large.
	clues := transcript.Clues{Began: turn.Began, Folder: folder, Prompt: turn.Prompt, Screen: turn.Screen}
	for settled := time.Unix(status.Since+1, 0).Add(storedWithin); ; time.Sleep(lookAgainIn) {
		if reply, found = transcript.LastReply(turn.Transcript, clues); found && reply != "" || !time.Now().Before(settled) {
			return reply, found
		}
	}
}

// uncut returns the whole of a text of which the engine was given only the start.
func (w *Wrapper) uncut(text string) (_ string, isWhole bool) {
	start, mayBeCut := payload.Start(text)
	if texts := w.longTexts.Load(); mayBeCut && texts != nil {
		for _, whole := range *texts {
			if strings.HasPrefix(whole, start) {
				return whole, true
			}
		}
	}
	return text, !mayBeCut
}
