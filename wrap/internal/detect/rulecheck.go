package detect

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const maxIDLength = 64

// fault is an error in a rule file. It names a table, which one of that name it is, and the key if one is at fault.
type fault struct {
	table string
	index int
	key   string
	err   error
}

func (f *fault) in(table string, index int) *fault {
	f.table, f.index = table, index
	return f
}

// line finds the fault in the file, since decoded values do not know where they stood.
func (f *fault) line(text []byte) int {
	headers := regexp.MustCompile(`(?mi)^[ \t]*\[\[ *`+regexp.QuoteMeta(f.table)+` *\]\]`).FindAllIndex(text, -1)
	if f.index >= len(headers) {
		return 1
	}
	at := headers[f.index][0]
	if key := regexp.MustCompile(`(?mi)^[ \t]*` + f.key + `[ \t]*=`).FindIndex(text[at:]); f.key != "" && key != nil {
		at += key[0]
	}
	return 1 + bytes.Count(text[:at], []byte("\n"))
}

// check also brings the words of each rule into lower case.
func (a *Agent) check() *fault {
	ids := map[string]bool{}
	for i, shape := range a.Layout.Prompts {
		if !shape.Line.isSet() && (!shape.Top.isSet() || !shape.Bottom.isSet()) {
			return &fault{"layout.prompt", i, "", errors.New("a prompt needs line, or both top and bottom")}
		}
	}
	for i := range a.Rules {
		if f := cmp.Or(checkID(a.Rules[i].ID, ids), a.Rules[i].check()); f != nil {
			return f.in("rule", i)
		}
	}
	for i := range a.Subjects {
		if f := cmp.Or(checkID(a.Subjects[i].ID, ids), a.Subjects[i].check()); f != nil {
			return f.in("subject", i)
		}
	}
	for i := range a.Answers {
		if f := cmp.Or(checkID(a.Answers[i].ID, ids), a.Answers[i].check()); f != nil {
			return f.in("answer", i)
		}
	}
	for i := range a.Hooks.Events {
		if f := cmp.Or(checkID(a.Hooks.Events[i].ID, ids), a.Hooks.Events[i].check()); f != nil {
			return f.in("hooks.event", i)
		}
	}
	for i := range a.Transcript.Lines {
		if f := a.Transcript.Lines[i].check(); f != nil {
			return f.in("transcript.line", i)
		}
	}
	return nil
}

func (r *Rule) check() *fault {
	if r.Says == "" || r.In == "" || !r.Match.isSet() {
		return &fault{err: errors.New("a rule needs says, in and match")}
	}
	if inRange := r.MovesWithin >= 0 && r.MovesWithin <= 3600; !inRange {
		return &fault{key: "moves_within", err: errors.New("moves_within must be 0 to 3600 seconds")}
	}
	return cmp.Or(
		oneOf("says", &r.Says, Waiting, Dialog, Menu, Working, Active, Ready, Done, Interrupted, Error, Limited),
		oneOf("in", &r.In, InTitle, InProgress, InBorder, InFooter, InLast, InRed, InRecent, InAbove, InDialog, InCursor, InScreen, InReport),
		oneOf("kind", &r.Kind, Permission, Question),
	)
}

func (s *Subject) check() *fault {
	if s.In == "" || !s.Match.isSet() {
		return &fault{err: errors.New("a subject needs in and match")}
	}
	if s.Label == "" && !strings.Contains(s.Match.String(), "<message>") {
		return &fault{key: "match", err: errors.New("a subject needs a group named message, or a label")}
	}
	return oneOf("in", &s.In, InDialog, InReport)
}

func (a *Answering) check() *fault {
	option := a.Option.String()
	switch {
	case !a.Match.isSet() || !a.Top.isSet():
		return &fault{err: errors.New("an answer needs match and top")}
	case !a.Option.isSet() && (a.YesOption.isSet() || a.NoOption.isSet() || len(a.YesKeys)+len(a.NoKeys) == 0):
		return &fault{err: errors.New("an answer needs option, or else only the keys for yes or no")}
	case a.Option.isSet() && !strings.Contains(option, "<label>"):
		return &fault{key: "option", err: errors.New("option needs a group named label")}
	case (a.YesOption.isSet() || a.NoOption.isSet()) && !strings.Contains(option, "<number>") && a.Next.Bytes == "":
		return &fault{key: "option", err: errors.New("to choose an option, aw needs a group named number in it, or the key next")}
	}
	return nil
}

func (e *HookEvent) check() *fault {
	if e.Says == "" || len(e.When) == 0 {
		return &fault{err: errors.New("a hook event needs says and when")}
	}
	return cmp.Or(
		oneOf("says", &e.Says, Working, Resumed, Waiting, Done, Interrupted, Error, Limited,
			hookStarts, hookChanges, hookChild, hookLeaves, hookFailing, hookNothing),
		oneOf("kind", &e.Kind, Permission, Question),
	)
}

func oneOf[T ~string](key string, value *T, words ...T) *fault {
	if *value = T(strings.ToLower(string(*value))); *value == "" || slices.Contains(words, *value) {
		return nil
	}
	return &fault{key: key, err: fmt.Errorf("%q is not one of %s", *value, strings.Trim(fmt.Sprint(words), "[]"))}
}

// checkID keeps ids fit for the log, which holds nothing but codes.
func checkID(id string, taken map[string]bool) *fault {
	switch {
	case id == "" || len(id) > maxIDLength || !madeOf(id, "._-"):
		return &fault{err: fmt.Errorf("a rule needs an id of 1 to %d of A-Z a-z 0-9 . _ -", maxIDLength)}
	case taken[id]:
		return &fault{err: fmt.Errorf("the id %s is used twice; rename one", id)}
	}
	taken[id] = true
	return nil
}

func (l *TranscriptLine) check() *fault {
	if l.Says == "" || len(l.When) == 0 {
		return &fault{err: errors.New("a line needs says and when")}
	}
	if f := oneOf("says", &l.Says, LinePrompt, LineReply, LineStep, hookNothing); f != nil {
		return f
	}
	if len(l.Text) == 0 && (l.Says == LinePrompt || l.Says == LineReply) {
		return &fault{err: errors.New("a prompt or a reply needs text")}
	}
	return nil
}
