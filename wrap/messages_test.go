package wrap

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
	"testing"

	"aw/emit"
)

// waits lists the messages of each wait, parted by " => " where one replaced another.
func waits(changes []Change) (all []string) {
	for i, c := range changes {
		switch {
		case c.State != emit.Waiting:
		case i > 0 && changes[i-1].Episode == c.Episode:
			all[len(all)-1] += " => " + c.Message
		default:
			all = append(all, c.Message)
		}
	}
	return all
}

// The golden files hold every message. This holds them to the commands that the scripted model really sent.
func TestAnApprovalHasItsWholeCommandAtOnce(t *testing.T) {
	const (
		chain = "rm -rf build/db build/cache/objects build/cache/indexes build/reports/coverage && touch migrated first-marker second-marker" +
			" && mkdir -p out/a-folder-with-a-name-so-long/that-no-row-of-the-window/can-hold-all-of-it/in-one-piece/at-all"
		lines = "cat > notes.txt <<END ↵ Is it done? ↵ 1. Yes ↵ END ↵ chmod 600 notes.txt"
	)
	for _, agent := range []string{"claude", "codex", "gemini", "opencode"} {
		for _, r := range readingsOf(t, loadTake(t, "../testdata/recordings/"+agent+"/long-commands.cast.gz")) {
			got := waits(r.changes)
			if len(got) != 3 || got[0] != chain || got[1] != lines {
				t.Errorf("%s with %s: %q", agent, r.evidence, got)
				continue
			}
			// No dialog has room for these 45 lines.
			if strings.Count(got[2], "touch part-") != 45 && !strings.Contains(got[2], "…") {
				t.Errorf("%s with %s does not say that this is cut: %q", agent, r.evidence, got[2])
			}
		}
	}
}

func TestMessagesOfWaits(t *testing.T) {
	approval := func(command string) string {
		return "\x1b[2J\x1b[HRun this command?\n\n  $ " + command + "\n\n❯ 1. Yes\n  2. No\n\nesc to cancel"
	}
	blocked := func(message string) string {
		return "state=blocked:kind=permission:msg=" + base64.StdEncoding.EncodeToString([]byte(message))
	}
	request := func(command string) string { return fmt.Sprintf(`,"tool_input":{"command":%q}`, command) }
	reporting := func() *script { return asked().status("state=working").spin(1) }
	hooked := func() *script { return asked().hook("a", "UserPromptSubmit", "").spin(1) }
	const reminder = `,"notification_type":"permission_prompt","message":"It needs your permission"`
	long := strings.Repeat("é", 1200)
	for _, c := range []struct {
		name, agent string
		script      *script
		want        string
	}{
		{"a bare report before the dialog", "x", reporting().status(blocked("")).wait(0.2).print(approval("make")), "make"},
		{"a dialog that is too late to wait for", "x", reporting().status(blocked("Approval")).wait(2).print(approval("make")), "Approval => make"},
		{"a report in words of its own", "x", reporting().status(blocked("Deploy to live?")).print(dialog), "Deploy to live?"},
		{"stock words and a heading", "claude", reporting().status(blocked("dialog open")).
			print("\x1b[2J\x1b[H────\n Session paused\n\n ❯ Go on\n   Stop\n\n enter to select"), "Session paused"},
		{"a hook beside status reports", "claude", reporting().status(blocked("approve Bash: a b")).hook("a", "PermissionRequest", request("a\nb")).print(dialog), "a ↵ b"},
		{"a hook's reminder", "claude", hooked().hook("a", "PermissionRequest", request("make")).print(dialog).wait(6).hook("a", "Notification", reminder), "make"},
		{"a reminder before the dialog", "claude", hooked().hook("a", "PermissionRequest", request("make")).hook("a", "Notification", reminder).print(dialog), "make"},
		{"a hook after a dialog that is cut", "claude", hooked().print(approval("a\n  … 9 lines")).wait(0.2).hook("a", "PermissionRequest", request("a\nb")), "a ↵ b"},
		{"a request queued behind another", "x", asked().spin(1).print(approval("make")).wait(2).keys("\r").print(approval("make clean")), "make => make clean"},
		{"a vaguer page after an answer", "x", asked().spin(1).print(approval("make")).wait(2).keys("\r").print(dialog), "make"},
		{"a command of the transcript", "x", asked().spin(1).print("\x1b[2J\x1b[H$ ls\nfiles\n\n● I will go on.\n\nDelete it?\n❯ 1. Yes\n  2. No"), "Delete it?"},
		{"a command that is too long", "claude", hooked().hook("a", "PermissionRequest", request(long)).print(dialog), long[:2*999] + "…"},
		{"the same in a large payload", "claude", hooked().hook("a", "PermissionRequest", request(strings.Repeat(long, 40))).print(dialog), long[:2*999] + "…"},
		{"a plugin that sends only the parts", "opencode", newScript().
			mark(`hook {"type":"permission.asked","properties":{"permission":"bash","patterns":["rm a","touch b"]}}`), "rm a; touch b"},
		{"a script that changes its mind", "x", newScript().mark("report waiting Tea?").wait(1).mark("report waiting Coffee?"), "Tea? => Coffee?"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := waits(c.script.wait(1).mark("end").replay(t, c.agent)); !slices.Equal(got, []string{c.want}) {
				t.Errorf("want %q, got %q", c.want, got)
			}
		})
	}
}

func TestAReportThatKeepsComingIsHeldOnlyOnce(t *testing.T) {
	s := asked().status("state=working").spin(1)
	began := s.now.Seconds()
	for range 20 {
		s.status("state=blocked").wait(0.1)
	}
	changes := s.replay(t, "x")
	if last := changes[len(changes)-1]; last.State != emit.Waiting || last.T > began+allowance[emit.Waiting] {
		t.Errorf("from %.2f s it gave %+v", began, changes)
	}
}
