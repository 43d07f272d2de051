package detect

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"aw/emit"
	"aw/wrap/internal/screen"
)

// maxBrief is the length of the message that tells how a turn ended. An approval needs its whole text, but an outcome does not.
const maxBrief = 200

// failurePatterns find the parts of a failure's message.
type failurePatterns struct {
	// provider is the message in an API's JSON, or in a Python dictionary.
	provider *regexp.Regexp
	// frame is the edge of a box, or a scroll bar.
	frame *regexp.Regexp
	// covered is the rest of a row that a side panel has been drawn over.
	covered *regexp.Regexp
	// prefix is a bullet, the word "Error" or an error code at the start.
	prefix *regexp.Regexp
	// advice tells the user what to do next.
	advice *regexp.Regexp
	// clause runs to a full stop or a colon.
	clause *regexp.Regexp
	// reset says when a limit ends.
	reset *regexp.Regexp
}

// failureWords are compiled at their first use, because every new shell runs aw.
var failureWords = sync.OnceValue(func() failurePatterns {
	return failurePatterns{
		provider: regexp.MustCompile(`\{.*?["']message["']: ?(?:("(?:[^"\\]|\\.)+")|'([^']+)')`),
		frame:    regexp.MustCompile(`(^| )[▌▍▎▏⎢⎣│┃█]( |$)`),
		covered:  regexp.MustCompile(`\b▌.*`),
		prefix:   regexp.MustCompile(`^(\* )?(ERROR |Error: )?(\[[a-z_.]+\] )?`),
		advice:   regexp.MustCompile(` (\[retrying|\(Press |\(type=|If this (persists|looks like)|For more information|Continuing automatically).*|\? Use /.*`),
		clause:   regexp.MustCompile(`.+?([.:] |$)`),
		reset:    regexp.MustCompile(`(?i) [·∙•] (limit )?resets .*`),
	}
})

// Brief words the message of a turn's outcome for a notice. With a countdown, a limit need not say when it resets.
func Brief(state emit.State, message string, hasCountdown bool) string {
	if state == emit.Done {
		message = FirstLine(message)
	}
	message = strings.Join(strings.Fields(message), " ")
	if message != "" && (state == emit.Error || state == emit.Limited) {
		message = plainFailure(message)
	}
	if state == emit.Limited {
		if hasCountdown {
			message = failureWords().reset.ReplaceAllString(message, "")
		}
		message = strings.TrimRight(message, ".") // A notice goes on after it.
	}
	return emit.Line(message, maxBrief)
}

// plainFailure keeps what went wrong, and drops the frames, JSON, advice and repetitions around it.
func plainFailure(message string) string {
	words := failureWords()
	message = words.covered.ReplaceAllString(strings.TrimSpace(words.frame.ReplaceAllString(message, " ")), "…")
	message = words.advice.ReplaceAllString(message[len(words.prefix.FindString(message)):], "")
	if inside, ok := strings.CutPrefix(message, "["); ok && strings.HasSuffix(inside, "]") && !strings.Contains(inside, "] ") {
		message = strings.TrimSuffix(inside, "]")
	}
	var kept []string
	for _, part := range words.clause.FindAllString(providerMessage(message), -1) {
		if len(kept) == 0 || !strings.HasSuffix(strings.TrimSpace(kept[len(kept)-1]), strings.TrimSpace(part)) {
			kept = append(kept, part)
		}
	}
	return strings.TrimSpace(strings.Join(kept, ""))
}

// providerMessage puts the message of an API's error in the place of its JSON, which may be nested in another's.
func providerMessage(text string) string {
	const longestLead = 80 // More than this is a stack trace.
	at := failureWords().provider.FindStringSubmatchIndex(text)
	if at == nil {
		return text
	}
	lead := text[:at[0]]
	if len(lead) > longestLead {
		lead = ""
	}
	if at[2] < 0 {
		return lead + text[at[4]:at[5]]
	}
	message, err := strconv.Unquote(text[at[2]:at[3]])
	if err != nil {
		message = text[at[2]+1 : at[3]-1]
	}
	return lead + providerMessage(strings.Join(strings.Fields(message), " "))
}

// mendLinks closes the gap that joining the rows of a message has left in a wrapped address.
func mendLinks(message string, snap screen.Snapshot) string {
	if !strings.Contains(message, "://") {
		return message
	}
	for y := range len(snap.Lines) - 1 {
		r, next := newRow(snap.Lines[y], snap.Cols), newRow(snap.Lines[y+1], snap.Cols)
		link := r.text[strings.LastIndexByte(r.text, ' ')+1:]
		if strings.Contains(link, "://") && r.wrapsInto(next) && r.breaksWord(next, r.end, "/-") {
			message = strings.Replace(message, link+" ", link, 1)
		}
	}
	return message
}
