package detect

import (
	"strings"
	"time"
)

type clockTime struct{ hour, minute, second int }

func clockOf(parts map[string]string) (clockTime, bool) {
	c := clockTime{number(parts["hour"]), number(parts["minute"]), number(parts["second"])}
	valid := c.hour < 24 && c.minute < 60 && c.second < 60
	switch half := strings.ToLower(parts["half"]); {
	case strings.EqualFold(parts["hour"], "noon"):
		c.hour = 12
	case half != "":
		valid = valid && c.hour <= 12
		if c.hour %= 12; half == "p" {
			c.hour += 12
		}
	}
	return c, valid
}

// on returns the clock time on a day. Of an hour that the clocks repeat, it takes the first that is not over.
func (c clockTime) on(year int, month time.Month, day int, now time.Time) time.Time {
	at := time.Date(year, month, day, c.hour, c.minute, c.second, 0, now.Location())
	for _, shift := range []time.Duration{-time.Hour, 0, time.Hour} {
		if other := at.Add(shift); other.Hour() == c.hour && other.Minute() == c.minute && other.After(now) {
			return other
		}
	}
	if at.Hour() == (c.hour+23)%24 { // The clocks skip this hour.
		return at.Add(time.Hour)
	}
	return at
}

// nextOccurrence fills in what a message left out (the year, the date) with the nearest to come.
func nextOccurrence(parts map[string]string, clock clockTime, now time.Time) time.Time {
	if date, err := time.Parse(time.DateOnly, parts["iso"]); err == nil {
		return clock.on(date.Year(), date.Month(), date.Day(), now)
	}
	if parts["day"] != "" {
		return nextDate(parts, clock, now)
	}
	weekday, named := weekdayNamed(parts["weekday"], now)
	if parts["iso"] != "" || parts["weekday"] != "" && !named {
		return time.Time{}
	}
	for days := range 8 {
		at := clock.on(now.Year(), now.Month(), now.Day()+days, now)
		if (!named || at.Weekday() == weekday) && (at.After(now.Add(-justPast)) || strings.EqualFold(parts["weekday"], "today")) {
			return at
		}
	}
	return time.Time{}
}

func nextDate(parts map[string]string, clock clockTime, now time.Time) time.Time {
	month, err := time.Parse("Jan", parts["month"][:3])
	if err != nil {
		return time.Time{}
	}
	year, day := number(parts["year"]), number(parts["day"])
	if year == 0 {
		// A date in the last few months is an old message; one further back is next year's.
		if year = now.Year(); clock.on(year, month.Month(), day, now).Before(now.AddDate(0, -6, 0)) {
			year++
		} else if clock.on(year, month.Month(), day, now).After(now.AddDate(0, 11, 0)) {
			year--
		}
	}
	if at := clock.on(year, month.Month(), day, now); at.Day() == day {
		return at
	}
	return time.Time{}
}

func weekdayNamed(word string, now time.Time) (time.Weekday, bool) {
	switch word = strings.TrimSuffix(strings.ToLower(word), "."); word {
	case "today":
		return now.Weekday(), true
	case "tomorrow":
		return (now.Weekday() + 1) % 7, true
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		if len(word) >= 3 && strings.HasPrefix(strings.ToLower(day.String()), word) {
			return day, true
		}
	}
	return 0, false
}

// zoneNamed reads the word after a time. One that is no zone at all leaves the time in now's.
func zoneNamed(word string, now time.Time) (*time.Location, bool) {
	if strings.Contains(word, "/") {
		zone, err := time.LoadLocation(strings.ReplaceAll(word, " ", "")) // A narrow window wraps the name.
		return zone, err == nil
	}
	if sign := strings.IndexAny(word, "+-"); sign >= 0 {
		return offsetZone(word[sign:])
	}
	// Agents print the machine's own zone, which settles abbreviations that several share.
	for _, season := range []time.Time{now, now.AddDate(0, 6, 0)} {
		if name, offset := season.Zone(); name == word {
			return time.FixedZone(name, offset), true
		}
	}
	if place, ok := map[string]string{
		"PT": "America/Los_Angeles", "MT": "America/Denver", "CT": "America/Chicago", "ET": "America/New_York",
	}[word]; ok {
		return zoneNamed(place, now)
	}
	if hours, ok := map[string]float64{
		"Z": 0, "UTC": 0, "GMT": 0, "HST": -10, "AKST": -9, "AKDT": -8, "PST": -8, "PDT": -7, "MST": -7, "MDT": -6, "CST": -6,
		"CDT": -5, "EST": -5, "EDT": -4, "AST": -4, "ADT": -3, "BRT": -3, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3,
		"IST": 5.5, "SGT": 8, "HKT": 8, "JST": 9, "KST": 9, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
	}[strings.ToUpper(word)]; ok {
		return time.FixedZone(word, int(hours*3600)), true
	}
	unknownZone := len(word) >= 3 && word == strings.ToUpper(word) && strings.HasSuffix(word, "T")
	return now.Location(), !unknownZone
}

// offsetZone reads "+5:30", "-0300" and "-3".
func offsetZone(text string) (*time.Location, bool) {
	hours, minutes, _ := strings.Cut(text[1:], ":")
	if len(hours) > 2 {
		hours, minutes = hours[:len(hours)-2], hours[len(hours)-2:]
	}
	offset := number(hours)*3600 + number(minutes)*60
	if text[0] == '-' {
		offset = -offset
	}
	return time.FixedZone(text, offset), hours != "" && madeOf(hours, "") && number(hours) <= 14
}
