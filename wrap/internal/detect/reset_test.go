package detect

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func moment(t interface{ Fatal(...any) }, text, zone string) time.Time {
	place, err := time.LoadLocation(zone)
	if err != nil {
		t.Fatal(err)
	}
	at, err := time.ParseInLocation("2006-01-02 15:04", text, place)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func TestResetTime(t *testing.T) {
	const noon = "2026-05-01 12:00" // a Friday
	for _, c := range []struct{ now, zone, message, want string }{
		{noon, "UTC", "You've hit your session limit · resets 6:50am (America/New_York)", "2026-05-02T10:50:00Z"},
		{noon, "UTC", "You’ve hit your weekly limit ∙ resets Aug 3, 7am (Europe/Zurich)", "2026-08-03T05:00:00Z"},
		{noon, "UTC", "resets May 31 at 5pm (Asia/Shanghai)", "2026-05-31T09:00:00Z"},
		{noon, "UTC", "resets 2:40pm (America/Argentina/\n  Buenos_Aires)", "2026-05-01T17:40:00Z"},
		{noon, "UTC", "You've hit your weekly limit · resets Mon 12:00am", "2026-05-04T00:00:00Z"},
		{noon, "UTC", "resets Friday at 9am", "2026-05-08T09:00:00Z"},
		{noon, "UTC", "resets at 9am on Tuesday", "2026-05-05T09:00:00Z"},
		{noon, "UTC", "resets tomorrow at 13:30", "2026-05-02T13:30:00Z"},
		{noon, "UTC", "resets at 3pm tomorrow", "2026-05-02T15:00:00Z"},
		{noon, "UTC", "resets at 3pm Sun", "2026-05-03T15:00:00Z"},
		{noon, "UTC", "Opus weekly limit reached ∙ resets Oct 24", "2026-10-24T00:00:00Z"},
		{noon, "UTC", "resets 3 June 2026 at 14:00 CEST", "2026-06-03T12:00:00Z"},
		{noon, "UTC", "5-hour limit reached - resets 3pm (UTC)", "2026-05-01T15:00:00Z"},
		{noon, "Asia/Tokyo", "Your limit will reset at 12am.", "2026-05-01T15:00:00Z"},
		{noon, "UTC", "Usage limit reached · continuing automatically at 3:45pm · esc to cancel", "2026-05-01T15:45:00Z"},
		{noon, "UTC", "limit resets 3:45pm Continuing shortly", "2026-05-01T15:45:00Z"},
		{noon, "UTC", "Claude AI usage limit reached|1777651200", "2026-05-01T16:00:00Z"},
		{noon, "UTC", `{"type":"usage_limit_reached","resets_at":1777651200}`, "2026-05-01T16:00:00Z"},
		{noon, "UTC", `{"resets_in_seconds":7200}`, "2026-05-01T14:00:00Z"},
		{noon, "UTC", "available again at 2026-05-02T08:00:00+02:00", "2026-05-02T06:00:00Z"},
		{noon, "UTC", "You will regain access on 2026-06-01 at 00:00 UTC.", "2026-06-01T00:00:00Z"},
		{noon, "Europe/Berlin", "or try again at 3:40\u202fPM.", "2026-05-01T13:40:00Z"},
		{noon, "UTC", "Try again at Jun 11th, 2026 12:27 AM.", "2026-06-11T00:27:00Z"},
		{noon, "UTC", "try again at Aug 20, 2026, 7:38 AM", "2026-08-20T07:38:00Z"},
		{noon, "UTC", "try again in 5 days 22\nhours 11 minutes.", "2026-05-07T10:11:00Z"},
		{noon, "UTC", "Access resets at 10:57 PM GMT-3.", "2026-05-02T01:57:00Z"},
		{noon, "UTC", "Access resets at 10:00 PM GMT+5:30.", "2026-05-01T16:30:00Z"},
		{noon, "UTC", "Access resets at 3:40 PM PST.", "2026-05-01T23:40:00Z"},
		{noon, "Asia/Shanghai", "Access resets at 3:40 PM CST.", "2026-05-01T07:40:00Z"},
		{noon, "UTC", "Your quota will reset after 19h14m47s.", "2026-05-02T07:14:47Z"},
		{noon, "UTC", "[retrying in 1h 59m attempt #1]", "2026-05-01T13:59:00Z"},
		{noon, "UTC", "Try again in ~120 min.", "2026-05-01T14:00:00Z"},
		{noon, "UTC", "resets in an hour", "2026-05-01T13:00:00Z"},
		{"2026-05-01 23:50", "UTC", "resets 12:10am", "2026-05-02T00:10:00Z"},
		{"2026-12-30 10:00", "UTC", "resets Jan 2, 9am", "2027-01-02T09:00:00Z"},
		{"2026-12-31 23:30", "UTC", "resets Jan 1, 9am (Asia/Tokyo)", "2027-01-01T00:00:00Z"},
		{"2027-01-01 01:00", "UTC", "resets Dec 31, 11pm (America/Los_Angeles)", "2027-01-01T07:00:00Z"},
		{"2026-03-07 22:00", "America/New_York", "resets 6am", "2026-03-08T10:00:00Z"},
		{"2026-03-07 22:00", "America/New_York", "resets 2:30am", "2026-03-08T07:30:00Z"},
		{"2026-11-01 05:10", "UTC", "resets 1:30am (America/New_York)", "2026-11-01T05:30:00Z"},
		{"2026-11-01 05:45", "UTC", "resets 1:30am (America/New_York)", "2026-11-01T06:30:00Z"},
		{"2026-05-01 15:01", "UTC", "resets 3pm", ""},
		{"2027-01-01 12:00", "UTC", "resets Dec 31, 9am", ""},
		{noon, "UTC", "Please retry in 54.887755558s.", ""},
		{noon, "UTC", "Please retry in 900.2ms", ""},
		{noon, "UTC", "Your quota will reset after 0s.", ""},
		{noon, "UTC", "You've hit your 5-hour limit. Try again later.", ""},
		{noon, "UTC", "resets 3pm (Mars/Olympus)", ""},
		{noon, "UTC", "resets 13pm", ""},
		{noon, "UTC", "resets Feb 30, 9am", ""},
		{noon, "UTC", "resets in 99999999999999999999 days", ""},
	} {
		got := ""
		if at := ResetTime(c.message, moment(t, c.now, c.zone)); !at.IsZero() {
			got = at.UTC().Format(time.RFC3339)
		}
		if got != c.want {
			t.Errorf("at %s %s, %q gives %q, want %q", c.now, c.zone, c.message, got, c.want)
		}
	}
}

func TestAPrintedTimeReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		zone := rapid.SampledFrom([]string{"UTC", "America/New_York", "Europe/London", "Asia/Kolkata", "Pacific/Auckland"}).Draw(t, "zone")
		now := moment(t, "2026-01-01 00:00", zone).Add(time.Duration(rapid.IntRange(0, 800*24*60).Draw(t, "now")) * time.Minute)
		layout, reach := "3:04pm", 22*60
		if rapid.Bool().Draw(t, "dated") {
			layout, reach = "Jan 2, 3:04pm", 60*24*60
		}
		reset := now.Add(time.Duration(rapid.IntRange(1, reach).Draw(t, "wait")) * time.Minute)
		got := ResetTime(fmt.Sprintf("resets %s (%s)", reset.Format(layout), zone), now.UTC())
		// An hour that the clocks repeat prints the same twice.
		if got.In(now.Location()).Format(time.DateTime) != reset.Format(time.DateTime) {
			t.Fatalf("at %v, %v reads back as %v", now, reset, got)
		}
	})
}

func FuzzResetTime(f *testing.F) {
	for _, seed := range []string{"resets Mon, Aug 3rd 2027, 7:05am GMT+5:30", "try again in 5 days and 2.5h", "reached|1777651200"} {
		f.Add(seed, uint32(1777636800))
	}
	f.Fuzz(func(t *testing.T, message string, unix uint32) {
		now := time.Unix(int64(unix), 0)
		if at := ResetTime(message, now); !at.IsZero() && (at.Before(now) || at.Sub(now) > longestLimit+time.Second) {
			t.Fatalf("at %v it gives %v", now, at)
		}
	})
}
