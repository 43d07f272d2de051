package detect

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Limits name zones, and a container may have no database of them.
)

const (
	// A shorter wait is a retry, which is still work.
	shortestLimit = time.Minute
	longestLimit  = 400 * 24 * time.Hour
	// A clock time this recently past is the reset that is just happening, not tomorrow's.
	justPast = 5 * time.Minute
	// sameReset covers the rounding of messages such as "in 1h 59m".
	sameReset  = 2 * time.Minute
	maxMessage = 4096
)

const (
	leadIn = `\b(?:resets?|resetting|renews?|refreshes|again|retry|retrying|continu(?:e|es|ing)(?: automatically)?|` +
		`resum(?:e|es|ing)|until|available|access|wait)\b:?(?: (?:at|on|in|after|for|by|about|approximately|around|next))*:? ~?`
	unitPattern    = `(?:weeks?|w|days?|d|hours?|hrs?|h|ms|minutes?|mins?|m|seconds?|secs?|s)`
	amountPattern  = `(\d+(?:\.\d+)? ?|an? )(` + unitPattern + `)`
	monthPattern   = `(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`
	weekdayPattern = `(?P<weekday>(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?|today|tomorrow)`
	datePattern    = `(?:(?P<iso>\d{4}-\d\d-\d\d)t?|` +
		`(?:(?P<month>` + monthPattern + `) (?P<day>\d\d?)(?:st|nd|rd|th)?|(?P<day>\d\d?)(?:st|nd|rd|th)? (?P<month>` + monthPattern + `))` +
		`\b(?:,? (?P<year>\d{4}))?)`
	clockPattern = `(?:(?P<hour>\d\d?)(?::(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)? ?(?P<half>[ap])\.?m\b\.?|` +
		`(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?|(?P<hour>noon|midnight))`
	zonePattern = `(?: ?\((?P<zone>[\w/+:\- ]+)\)| ?(?P<zone>(?:gmt|utc)?[+-]\d\d?(?::?\d\d)?|[a-z]+/[\w/+-]+|[a-z]{1,4}\b))`
)

type resetPatterns struct {
	lead, unix, seconds, amounts, amount, moment *regexp.Regexp
}

// Compiled on first use: most runs meet no limit.
var resetWordings = sync.OnceValue(func() resetPatterns {
	compile := func(pattern string) *regexp.Regexp { return regexp.MustCompile("(?i)" + pattern) }
	return resetPatterns{
		lead:    compile(leadIn),
		unix:    compile(`(?:\||resets?_?at"?: ?"?)(\d{10})(?:\d{3})?\b`),
		seconds: compile(`(?:resets?_in_seconds|retry[-_ ]?(?:after|delay))"?: ?"?(\d+)`),
		amounts: compile(`^(?:` + amountPattern + `(?:,? and |,? )?)+\b`),
		amount:  compile(amountPattern),
		moment: compile(`^(?:` + weekdayPattern + `\b,? ?)?(?:` + datePattern + `,? ?)?(?:(?:at )?` + clockPattern + `)?` +
			zonePattern + `?(?: (?:on )?(?:` + weekdayPattern + `\b|` + datePattern + `))?`),
	}
})

// ResetTime reads when a limit ends from its message. It returns the zero time if the message does not say, or
// says under a minute from now. A time with no zone is in now's.
func ResetTime(message string, now time.Time) time.Time {
	wordings := resetWordings()
	text := strings.Join(strings.Fields(message[:min(len(message), maxMessage)]), " ")
	reset, found := time.Time{}, false
	if match := wordings.unix.FindStringSubmatch(text); match != nil {
		reset, found = time.Unix(int64(number(match[1])), 0), true
	} else if match := wordings.seconds.FindStringSubmatch(text); match != nil {
		reset, found = now.Add(span(match[1], "s")), true
	}
	for _, lead := range wordings.lead.FindAllStringIndex(text, -1) {
		if found {
			break
		}
		if reset, found = wordings.after(text[lead[1]:], now); !found {
			reset, found = wordings.at(text[lead[1]:], now)
		}
	}
	if wait := reset.Sub(now); !found || wait <= 0 || wait > longestLimit {
		return time.Time{}
	}
	return reset.Round(time.Second)
}

// SameLimit says whether a message with the reset time next, if it has one, repeats a limit that resets at last.
func SameLimit(last, next time.Time) bool { return next.IsZero() || next.Sub(last).Abs() <= sameReset }

func (p resetPatterns) after(text string, now time.Time) (time.Time, bool) {
	amounts := p.amounts.FindString(text)
	var total time.Duration
	for _, part := range p.amount.FindAllStringSubmatch(amounts, -1) {
		total = min(total+span(part[1], strings.ToLower(part[2])), 2*longestLimit)
	}
	if total < shortestLimit {
		return time.Time{}, amounts != ""
	}
	return now.Add(total), true
}

func span(amount, unit string) time.Duration {
	n, err := strconv.ParseFloat(strings.TrimSpace(amount), 64)
	if err != nil {
		n = 1 // "an hour"
	}
	size := map[byte]time.Duration{'w': 7 * 24 * time.Hour, 'd': 24 * time.Hour, 'h': time.Hour, 'm': time.Minute, 's': time.Second}[unit[0]]
	if unit == "ms" {
		size = time.Millisecond
	}
	return time.Duration(min(n*float64(size), float64(2*longestLimit)))
}

func (p resetPatterns) at(text string, now time.Time) (time.Time, bool) {
	parts := map[string]string{}
	for i, value := range p.moment.FindStringSubmatch(text) {
		if name := p.moment.SubexpNames()[i]; name != "" && value != "" {
			parts[name] = value
		}
	}
	if parts["hour"]+parts["day"]+parts["iso"]+parts["weekday"] == "" {
		return time.Time{}, false
	}
	// A word that could not be read may have been the day or the zone; a wrong time is worse than none.
	if _, isDay := weekdayNamed(parts["zone"], now); isDay && parts["weekday"] == "" {
		parts["weekday"], parts["zone"] = parts["zone"], ""
	}
	zone, known := zoneNamed(parts["zone"], now)
	clock, valid := clockOf(parts)
	if !known || !valid {
		return time.Time{}, true
	}
	return nextOccurrence(parts, clock, now.In(zone)), true
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
