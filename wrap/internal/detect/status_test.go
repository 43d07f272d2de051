package detect

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
)

func TestStatusReports(t *testing.T) {
	message := func(text string) string { return "msg=" + base64.RawStdEncoding.EncodeToString([]byte(text)) }
	for name, c := range map[string]struct {
		reports []string
		want    string
	}{
		"a request":                       {[]string{"state=blocked:kind=question:" + message("Which?")}, "waiting question Which? 0"},
		"spaces, junk and repeats":        {[]string{" state = idle :x:future=1:app=a b:state=done"}, "done   0"},
		"a blocked child":                 {[]string{"state=working", "state=blocked:kind=permission:id=a/b"}, "waiting permission  0"},
		"clearing a subtree":              {[]string{"state=working", "state=blocked:id=a/b", "state=working:id=ab", "state=clear:id=a"}, "working   1"},
		"children with no root":           {[]string{"state=working:id=a"}, "working   0"},
		"a child's finish is no finish":   {[]string{"state=working", "state=done:id=a"}, "working   0"},
		"clearing all":                    {[]string{"state=done", "state=working:id=a", "state=clear"}, "withdrawn   0"},
		"a bad id is not the root":        {[]string{"state=working", "state=done:id=a b", "state=clear:id=", "state=done:id=a//b"}, "working   0"},
		"an unknown state":                {[]string{"state=working", "state=finished"}, "working   0"},
		"a control character":             {[]string{"state=working", "state=done:" + message("a\x1b[2J")}, "working   0"},
		"a message that is too long":      {[]string{"state=working", "state=done:" + message(strings.Repeat("a", 2049))}, "working   0"},
		"a message that is not base64":    {[]string{"state=working", "state=done:msg=a"}, "working   0"},
		"a report replaces all its parts": {[]string{"state=error:" + message("x"), "state=error"}, "error   0"},
	} {
		var statuses Statuses
		var last Report
		for _, body := range c.reports {
			if report, ok := statuses.Apply(body); ok {
				last = report
			}
		}
		if got := fmt.Sprintf("%s %s %s %d", last.Says, last.Kind, last.Message, last.Background); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func FuzzStatusReports(f *testing.F) {
	f.Add("state=blocked:kind=auth:id=a/b:msg=aGk", "state=clear:id=a")
	f.Fuzz(func(t *testing.T, first, second string) {
		var statuses Statuses
		statuses.Apply(first)
		if report, ok := statuses.Apply(second); ok && (report.Says == "" || strings.ContainsAny(report.Message, "\x1b\a\n")) {
			t.Fatalf("got %+v", report)
		}
	})
}
