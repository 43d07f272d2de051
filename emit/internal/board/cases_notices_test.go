package board_test

import (
	"maps"
	"slices"
	"strings"
	"time"

	"aw/emit/internal/board"
	"aw/testdata/glue/cases"
)

// desktop takes the board's notices, and words them as the checks of a case do.
type desktop struct {
	memory board.Notices
	// notices and ran are those since the last check of each.
	notices, ran []string
	banners      []board.Notice
}

// decideNotices returns when the board wants to be asked again.
func (term *terminal) decideNotices() time.Time {
	var subjects []board.Subject
	for _, id := range slices.Sorted(maps.Keys(term.panes)) {
		for _, e := range term.panes[id].Known() {
			e.ID = id
			inSight := id == term.active && !term.blurred && e.IsInSight(term.options.Seen.Scope == "tab")
			subjects = append(subjects, board.Subject{Entry: e, LookedAt: inSight})
		}
	}
	options := term.options.NoticeOptions()
	round := board.Round{
		Rules: options.NoticeRules, Now: term.now, Host: cases.Host, CanSend: true,
		InJournal: func(board.Record, ...string) bool { return false },
	}
	term.desktop.memory.Decide(&round, subjects)
	for _, n := range round.Notices {
		term.desktop.take(n, options.Command)
	}
	return round.Next
}

func (d *desktop) take(n board.Notice, command []string) {
	switch {
	case n.Event == board.Held:
	case n.Event == board.Withdrawn:
		d.banners = slices.DeleteFunc(d.banners, func(shown board.Notice) bool { return shown.Banner == n.Banner })
	case len(command) == 0:
		d.notices, d.banners = append(d.notices, strings.TrimSpace(n.Title+": "+n.Body)), append(d.banners, n)
	case n.Event == board.Reminded:
		command = append([]string{"env", "AW_REMINDER=1"}, command...)
		fallthrough
	default:
		d.ran = append(d.ran, strings.Join(slices.Concat(command, []string{n.Title, n.Body}), "|"))
	}
}

func (d *desktop) check(verb string) string {
	var list []string
	switch verb {
	case "notices":
		list, d.notices = d.notices, nil
	case "ran":
		list, d.ran = d.ran, nil
	default:
		for _, n := range d.banners {
			list = append(list, n.Title)
		}
	}
	return strings.Join(list, " // ")
}
