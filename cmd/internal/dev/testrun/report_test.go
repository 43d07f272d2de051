package main

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"
)

func TestReportOfARealRun(t *testing.T) {
	events, _ := exec.Command("go", "test", "-json", "-count=1", "./testdata/sample").Output()
	var out strings.Builder
	skipped, err := report(bytes.NewReader(events), &out)
	if err != nil || skipped != 1 {
		t.Fatalf("got %d skipped and error %v", skipped, err)
	}
	for _, want := range []string{
		"why it failed", "--- FAIL: TestFails", "last words", "FAIL\taw/cmd/internal/dev/testrun/testdata/sample",
		"TestSkips: needs fish\n", "\n1 passed, ",
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, &out)
		}
	}
	if strings.Contains(out.String(), "chatter") {
		t.Errorf("a passing test's log is shown:\n%s", &out)
	}
}
