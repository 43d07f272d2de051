package track

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"aw/wrap/internal/detect"
)

// follow gives a report to a history every ten seconds, storing it in between as a hook does.
func follow(t *testing.T, reports ...detect.Report) string {
	var said []string
	stored := []byte("{}")
	for i, report := range reports {
		var h History
		if err := json.Unmarshal(stored, &h); err != nil {
			t.Fatal(err)
		}
		report.Message = "secret"
		status := h.Follow(noon.Add(time.Duration(i)*10*time.Second), report)
		if stored, _ = json.Marshal(h); strings.Contains(string(stored), "secret") || status.Message != "secret" {
			t.Errorf("the message is %q, and %s was stored", status.Message, stored)
		}
		said = append(said, fmt.Sprintf("%s#%d %v", status.State, status.Episode, status.Worked))
	}
	return strings.Join(said, ", ")
}

func TestFollowAnnouncesNoVaguerAccountOfAWait(t *testing.T) {
	stored := []byte("{}")
	for _, c := range []struct {
		says          detect.Says
		message, want string
		detail        detect.Detail
	}{
		{detect.Waiting, "It needs you", "It needs you", detect.Stock},
		{detect.Waiting, "make clean", "make clean", detect.Exact},
		{detect.Waiting, "It needs you", "", detect.Stock},
		{detect.Waiting, "", "", detect.Exact},
		{detect.Waiting, "make", "make", detect.Exact},
		{detect.Resumed, "on", "on", detect.Stock},
		{detect.Waiting, "It needs you", "It needs you", detect.Stock},
	} {
		var h History
		_ = json.Unmarshal(stored, &h)
		status := h.Follow(noon, detect.Report{Source: detect.FromHook, Says: c.says, Message: c.message, Detail: c.detail})
		if stored, _ = json.Marshal(h); status.Message != c.want || (status.State == "") != (c.want == "") {
			t.Errorf("%+v gave %+v", c, status)
		}
	}
}

func TestFollow(t *testing.T) {
	hook := func(says detect.Says) detect.Report { return reportOf(detect.FromHook, says) }
	word := func(says detect.Says) detect.Report { return reportOf(detect.FromState, says) }
	limit := func(seconds time.Duration) detect.Report {
		return detect.Report{Source: detect.FromHook, Says: detect.Limited, Until: noon.Add(seconds * time.Second)}
	}
	work, wait, done := hook(detect.Working), hook(detect.Waiting), hook(detect.Done)
	for want, reports := range map[string][]detect.Report{
		"idle#1 0s, working#2 0s, working#2 0s, done#3 20s":                     {hook(detect.Ready), work, work, done},
		"working#1 0s, waiting#2 10s, waiting#2 10s, working#3 10s, done#4 20s": {work, wait, wait, hook(detect.Resumed), done},
		"working#1 0s, waiting#2 10s, done#3 10s":                               {work, wait, done},
		"waiting#1 0s, waiting#3 0s":                                            {word(detect.Waiting), word(detect.Waiting)},
		"done#1 0s, done#2 0s, idle#3 0s, unknown#4 0s":                         {word(detect.Done), word(detect.Done), word(detect.Interrupted), word(detect.Unreadable)},
		"limited#1 0s, working#2 0s, limited#1 10s, done#3 0s, limited#4 0s":    {limit(900), work, limit(900), done, limit(900)},
		"limited#1 0s, limited#2 0s":                                            {limit(900), limit(9000)},
		"limited#1 0s, idle#2 0s, limited#3 0s":                                 {limit(15), hook(detect.Ready), limit(100)},
	} {
		if got := follow(t, reports...); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
