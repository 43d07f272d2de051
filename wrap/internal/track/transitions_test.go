package track

import (
	"strings"
	"testing"
	"time"

	"aw/emit"
	"aw/wrap/internal/detect"
)

const (
	own     = true
	generic = false
)

// A transition is a script, the phases that it must pass through, and what it must announce.
type transition struct {
	name   string
	script *script
	phases string
	said   string
}

// check lets each script run on for twenty seconds, so that a late change cannot go unnoticed.
func check(t *testing.T, transitions []transition) {
	t.Helper()
	for _, c := range transitions {
		s := c.script.wait(20)
		if phases := strings.Join(s.phases, " "); phases != c.phases || s.said() != c.said {
			t.Errorf("%s:\n got %s: %s\nwant %s: %s", c.name, phases, s.said(), c.phases, c.said)
		}
	}
}

func TestFromStarting(t *testing.T) {
	start := func() *script { return newScript(own).forget() }
	neverStill := start()
	for range 15 {
		neverStill.bare().wait(0.24)
	}
	check(t, []transition{
		{"nothing drawn", start().keys("go\r"), "starting", ""},
		{"a prompt", start().prompt(), "starting resting", "idle prompt"},
		{"output that stops", start().bare(), "starting resting", "idle drawn"},
		{"output that never stops", neverStill, "starting resting", "idle drawn"},
		{"a report", start().hook(detect.Ready), "starting resting", "idle hook:ready"},
		{"a question", start().bare(approval), "starting asking", "waiting screen:approval"},
		{"a limit", start().prompt(limitInFooter), "starting limited", "limited screen:limit-footer"},
		{"work", start().status(detect.Working), "starting working", "working status:working"},
	})
}

func TestFromResting(t *testing.T) {
	finished := func() *script { return atWork(own).prompt(doneLine).wait(1).forget() }
	check(t, []transition{
		{"output by itself", atPrompt(generic).stream(5), "resting", ""},
		{"an old outcome", atPrompt(own).prompt(errorLine), "resting", ""},
		{"a busy sign that flashes", atPrompt(own).prompt(spinner).wait(0.2).prompt(), "resting", ""},
		{"a busy sign that lasts", atPrompt(own).prompt(spinner), "resting working", "working screen:spinner"},
		{"mere motion", atPrompt(own).prompt(motionOnly), "resting", ""},
		{"a busy line that scrolling reveals", atPrompt(own).keys("\x1b[5~").prompt(stillSpinner), "resting", ""},
		{"a busy sign under status reports", atPrompt(own).status(detect.Ready).prompt(spinner), "resting", ""},
		{"a dialog that is half drawn", atPrompt(own).bare(approval).wait(0.1).prompt(), "resting", ""},
		{"a menu from a shortcut", atPrompt(own).keys("\x0f").bare(anyDialog), "resting", ""},
		{"a hook about that menu", atPrompt(own).keys("\x0f").hook(detect.Waiting), "resting", ""},
		{"a dialog by itself", atPrompt(own).bare(anyDialog), "resting asking", "waiting screen:dialog"},
		{"a stray finish", atPrompt(own).hook(detect.Done), "resting", ""},
		{"a stray failure", atPrompt(own).hook(detect.Error).wait(1).hook(detect.Error), "resting ending resting", "error hook:error"},
		{"a state word", atPrompt(generic).word(detect.Done).keys("a"), "resting", "done state:done"},
		{"an unknown state", atPrompt(generic).word(detect.Unreadable), "resting", "unknown state:unknown"},
		{"typing under a finish", finished().keys("a"), "resting", "idle key:typed"},
		{"looking at a finish", finished().keys("\x1b[I").word(detect.Ready), "resting", ""},
	})
}

func TestFromGuessed(t *testing.T) {
	sent := func(line string) *script { return atPrompt(own).draft(line).keys(line + "\r").forget() }
	check(t, []transition{
		{"a busy sign", sent("go").prompt(spinner), "guessed working", "working screen:spinner"},
		{"a hook", sent("go").hook(detect.Working), "guessed working", "working hook:working"},
		{"a prompt that is swallowed", sent("go").prompt(), "guessed working resting", "working key:submit, idle quiet"},
		{"an empty line", sent(""), "guessed resting", ""},
		{"a transcript that keeps changing", sent("").stream(2), "guessed working resting", "working activity, done quiet"},
		{"a failure at once", sent("go").prompt(errorLine), "guessed resting", "error screen:error"},
		{"a command that is soon over", sent("/clear").hook(detect.Working).hook(detect.Ready).hook(detect.Interrupted), "guessed ending resting", ""},
		{"history that a command draws again", sent("/resume").bare().wait(3).keys("\r").prompt(errorLine), "guessed resting", ""},
		{"the same from a picker at the start", newScript(own).bare().wait(1).keys("\r").forget().prompt(limitLine), "guessed resting", ""},
		{"the last finish, reported again", atWork(own).status(detect.Done).wait(1).keys("go\r").forget().status(detect.Done), "guessed resting", ""},
		{"a command that is busy before its menu", sent("/model").prompt(spinner).wait(0.5).bare(anyDialog), "guessed resting", ""},
		{"the same for longer", sent("/model").prompt(spinner).wait(1).bare(anyDialog).wait(9).prompt(), "guessed working resting", "working screen:spinner, idle menu-opened"},
		{"a command's menu", sent("/model").wait(2).bare(anyDialog), "guessed resting", ""},
		{"an Enter that completes a word", sent("see @a").draft("see a.go", doneLine), "guessed resting", ""},
		{"an Enter that completes the only word", sent("@a").draft("src/a.go", errorLine), "guessed resting", ""},
		{"the Enter after that", sent("@a").draft("src/a.go").keys("\r").prompt(spinner).wait(0.1), "guessed working", "working screen:spinner"},
		{"a line that is taken back", sent("go").prompt().unsend(), "guessed resting", ""},
		{"the same a little later", sent("go").stream(2).unsend(), "guessed working resting", "working key:submit, idle key:unsent"},
		{"the same too late", sent("go").prompt(spinner).unsend(), "guessed working", "working screen:spinner"},
		{"a question", sent("go").bare(approval), "guessed asking", "waiting screen:approval"},
	})
}

func TestFromWorking(t *testing.T) {
	underTitle := func() *script { return atWork(own).prompt(busyTitle) }
	check(t, []transition{
		{"a line that says done", atWork(own).prompt(doneLine), "working resting", "done screen:done"},
		{"a line that says error", atWork(own).prompt(errorLine), "working resting", "error screen:error"},
		{"a line that says interrupted", atWork(own).prompt(stoppedLine), "working resting", "idle screen:stopped"},
		{"a line that says limited", atWork(own).prompt(limitLine), "working limited", "limited screen:limit"},
		{"a limit in the footer", atWork(own).prompt(limitInFooter), "working limited", "limited screen:limit-footer"},
		{"a finish that does not hold", atWork(own).prompt(doneLine).wait(0.4).prompt(spinner), "working", ""},
		{"a steady sign that goes", underTitle().prompt(), "working resting", "done busy-sign-gone"},
		{"the same under an unknown screen", underTitle().bare(), "working", ""},
		{"the same under the user's menu", underTitle().keys("/model\r").bare(busyTitle).wait(9).bare(anyDialog), "working resting", "done busy-sign-gone"},
		{"a finish behind that menu", underTitle().keys("/model\r").bare(busyTitle).wait(9).status(detect.Done).bare(anyDialog), "working ending resting", "done status:done"},
		{"a title that is left behind", underTitle().prompt(busyTitle, doneLine), "working resting", "done screen:done"},
		{"the same with no outcome", underTitle().wait(600), "working", ""},
		{"a busy line that never moves", atWork(own).wait(60), "working", "unknown hidden"},
		{"a generic sign that goes", atWork(generic).prompt(), "working resting", "done busy-sign-gone"},
		{"a ready sign", atWork(own).prompt(readyHint), "working resting", "done screen:ready"},
		{"silence", atWork(own).prompt(), "working resting", "done quiet"},
		{"a sign that stands still", atWork(own).prompt(stillSpinner), "working resting", "done quiet"},
		{"silence under a hook", atWork(own).hook(detect.Working).prompt().wait(90), "working", ""},
		{"Esc", atWork(own).keys("\x1b").prompt(), "working resting", "idle key:refusal"},
		{"an Esc that changes nothing", atWork(own).keys("\x1b").wait(5).prompt(), "working resting", "done quiet"},
		{"a covered prompt", atWork(own).bare().wait(60).prompt(spinner), "working", "unknown hidden, working screen:spinner"},
		{"a hook after that", atWork(own).bare().wait(61).hook(detect.Working), "working", "unknown hidden, working hook:working"},
		{"scrolling back", atWork(own).keys("\x1b[5~").prompt(), "working", ""},
		{"a dialog under a busy title", underTitle().bare(busyTitle, anyDialog), "working asking", "waiting screen:dialog"},
		{"a dialog", atWork(own).bare(approval), "working asking", "waiting screen:approval"},
		{"a generic dialog against a status", atWork(own).status(detect.Working).bare(anyDialog), "working", ""},
		{"a request that another hook answers", atWork(own).hook(detect.Waiting), "working", ""},
		{"a lost status report", atWork(own).status(detect.Working).prompt(doneLine), "working resting", "done screen:done"},
		{"a late one", atWork(own).status(detect.Working).prompt(doneLine).wait(9).prompt(spinner), "working", ""},
		{"the same with no rules", atWork(generic).status(detect.Working).prompt(doneLine), "working", ""},
	})
}

func TestFromAsking(t *testing.T) {
	const resumed = "working screen:spinner, "
	answer := func(keys string) *script { return atDialog(own).keys(keys).prompt(spinner).wait(0.2).prompt() }
	twoIsYes := atDialog(own)
	twoIsYes.options.Keys.Refuse = new("3")
	check(t, []transition{
		{"silence", atDialog(own).wait(600), "asking", ""},
		{"yes", answer("\r"), "asking working resting", resumed + "done quiet"},
		{"no", answer("n"), "asking working resting", resumed + "idle key:refusal"},
		{"another option", answer("\x1b[B\r"), "asking working resting", resumed + "idle key:refusal"},
		{"Esc, and a reason", atDialog(own).keys("\x1b").bare(anyDialog).wait(9).keys("later\r").prompt(spinner).wait(0.5).prompt(),
			"asking working resting", resumed + "idle key:refusal"},
		{"Esc, and work that goes on", atDialog(own).keys("\x1b").prompt(spinner).wait(3).prompt(), "asking working resting", resumed + "done quiet"},
		{"a number", answer("2"), "asking working resting", resumed + "idle key:refusal"},
		{"a number that the rules allow", twoIsYes.keys("2").prompt(spinner).wait(0.2).prompt(), "asking working resting", resumed + "done quiet"},
		{"a click", answer("\x1b[<0;5;5M"), "asking working resting", resumed + "idle key:refusal"},
		{"no work after it", atDialog(own).keys("\r").prompt(), "asking working resting", "working dialog-closed, idle quiet"},
		{"scrolling it away", atDialog(own).keys("\x1b[5~").bare(), "asking", ""},
		{"a finish that is reported with it", atDialog(own).status(detect.Done), "asking", ""},
		{"a failure that is reported under it", atDialog(own).hook(detect.Error).wait(1).prompt(), "asking resting", "error hook:error"},
		{"a limit", atDialog(own).prompt(limitInFooter), "asking limited", "limited screen:limit-footer"},
		{"with no turn", atPrompt(own).bare(approval).wait(1).forget().keys("\r").prompt(), "asking resting", "idle dialog-closed"},
		{"a key after a state word", newScript(generic).word(detect.Waiting).forget().keys("y"), "asking resting", "idle dialog-closed"},
	})
}

func TestFromEnding(t *testing.T) {
	hooked := func() *script { return atWork(own).hook(detect.Working).forget() }
	reporting := func(rules bool) *script { return atWork(rules).status(detect.Working).forget() }
	check(t, []transition{
		{"the screen agrees", hooked().hook(detect.Done).prompt(), "working ending resting", "done hook:done"},
		{"the screen shows an error", hooked().hook(detect.Done).prompt(errorLine), "working ending resting", "error screen:error"},
		{"a queued prompt", hooked().hook(detect.Done), "working ending working", ""},
		{"more work is reported", hooked().prompt().hook(detect.Done).hook(detect.Resumed), "working ending working", ""},
		{"the worst report counts", hooked().prompt().hook(detect.Error).hook(detect.Done), "working ending resting", "error hook:error"},
		{"a finish after Esc", hooked().keys("\x1b").prompt().hook(detect.Done), "working ending resting", "done hook:done"},
		{"the reporter leaves", hooked().prompt().hook(detect.Withdrawn), "working ending resting", "idle hook:withdrawn"},
		{"a status over a busy screen", reporting(own).status(detect.Done), "working ending resting", "done status:done"},
		{"a status over an error line", reporting(own).prompt(errorLine).status(detect.Done), "working ending resting", "done status:done"},
		{"an error that is a limit", reporting(own).prompt(limitLine).status(detect.Error), "working ending limited", "limited screen:limit"},
		{"a hook says so", reporting(own).status(detect.Error).hook(detect.Limited), "working ending limited", "limited hook:limited"},
		{"idle from a known agent", reporting(own).status(detect.Ready), "working ending resting", "done status:ready"},
		{"idle from any other", reporting(generic).status(detect.Ready), "working ending resting", "idle status:ready"},
		{"a plan dialog", reporting(own).status(detect.Done).bare(approval), "working ending asking", "waiting screen:approval"},
	})
}

func TestFromLimited(t *testing.T) {
	stopped := func(sign detect.Sign) *script { return atWork(own).prompt(sign).wait(1).forget() }
	check(t, []transition{
		{"its time comes", stopped(limitInFooter).wait(3600), "limited resting", "idle limit:reset"},
		{"its message stays", stopped(limitLine).wait(86400), "limited", ""},
		{"its message scrolls away", stopped(limitLine).prompt(), "limited", ""},
		{"its message is cleared", stopped(limitLine).keys("/clear\r").prompt(), "limited guessed resting", "idle limit:gone"},
		{"a retry fails", stopped(limitLine).keys("go\r").prompt(limitLine), "limited guessed limited", ""},
		{"a retry works", stopped(limitLine).keys("go\r").prompt(spinner), "limited guessed working", "working screen:spinner"},
		{"a question", stopped(limitLine).bare(approval), "limited asking", "waiting screen:approval"},
	})
}

func TestFromSuspended(t *testing.T) {
	away := func(s *script) *script { return s.suspend().prompt().status(detect.Withdrawn).wait(600).resume() }
	check(t, []transition{
		{"in a turn", away(atWork(own)).prompt(spinner), "working suspended working", ""},
		{"in a dialog", away(atDialog(own)).bare(approval), "asking suspended asking", ""},
		{"a turn that ends at once", away(atWork(own)).prompt(doneLine), "working suspended working resting", "done screen:done"},
		{"a report in the meantime", away(atWork(own)).hook(detect.Error), "working suspended ending resting", "error hook:error"},
		{"a line in the meantime", away(atPrompt(own)).keys("go\r").prompt(spinner), "resting suspended working", "working screen:spinner"},
		{"Ctrl-Z that stops nothing", atWork(own).keys("\x1a"), "working suspended working", ""},
	})
}

func TestANewConversationIsFresh(t *testing.T) {
	finished := func() *script { return atWork(own).prompt(doneLine).wait(1) }
	begins := detect.Report{Source: detect.FromHook, Says: detect.Ready, Fresh: true}
	for _, c := range []struct {
		name   string
		script *script
		want   bool
	}{
		{"/clear", finished().keys("/clear\r").prompt(), true},
		{"a hook", finished().report(begins), true},
		{"another command", finished().keys("/clear-cache\r").prompt(), false},
		{"a turn after /clear", finished().keys("/clear\r").prompt().keys("go\r").prompt(spinner).wait(1).prompt(stoppedLine), false},
	} {
		if status := c.script.wait(20).Status(); status.State != emit.Idle || status.Fresh != c.want {
			t.Errorf("%s leaves %s with fresh %v", c.name, status.State, status.Fresh)
		}
	}
}

func TestLeave(t *testing.T) {
	for _, c := range []struct {
		name   string
		script *script
		exit   Exit
		want   emit.State
	}{
		{"a clean exit at the prompt", atPrompt(own), Clean, ""},
		{"a clean exit in a turn", atWork(own).wait(2), Clean, emit.Done},
		{"a clean exit just after a key", atWork(own).keys("q"), Clean, ""},
		{"a clean exit in a dialog", atDialog(own).wait(2), Clean, ""},
		{"a clean exit after a reported failure", atWork(own).hook(detect.Error), Clean, emit.Error},
		{"a clean exit with a finish unseen", atWork(own).prompt(doneLine).wait(1), Clean, emit.Done},
		{"the same after a key", atWork(own).prompt(doneLine).wait(1).keys("\x04"), Clean, ""},
		{"a crash", atPrompt(own), Failed, emit.Error},
		{"a crash while suspended", atWork(own).suspend(), Failed, emit.Error},
		{"a failing exit after Ctrl-C", atWork(own).keys("\x03"), Failed, ""},
		{"a request to end", atWork(own).wait(2), Stopped, ""},
	} {
		var got emit.State
		if status, remains := c.script.Leave(c.script.now, c.exit, "exited"); remains {
			got = status.State
		}
		if got != c.want {
			t.Errorf("%s leaves %q, want %q", c.name, got, c.want)
		}
	}
}

func TestTimeWorkedLeavesOutWaitsAndSettling(t *testing.T) {
	s := atWork(own).wait(9).bare(approval).wait(100).keys("\r").prompt(spinner).wait(5).prompt(doneLine).wait(9)
	if got := s.Status().Worked.Round(time.Second); s.Status().State != emit.Done || got != 15*time.Second {
		t.Errorf("got %s after %v, want done after 15s", s.Status().State, got)
	}
}

func TestWhereKeysWouldGo(t *testing.T) {
	for _, c := range []struct {
		name   string
		script *script
		want   string
	}{
		{"at the prompt", atPrompt(own), ""},
		{"at work", atWork(own), ""},
		{"in a dialog", atDialog(own), "dialog"},
		{"in a dialog that is only reported", atWork(own).hook(detect.Waiting), "dialog"},
		{"in a menu", atPrompt(own).keys("\x0f").bare(anyDialog), "dialog"},
		{"on a screen that own rules do not know", atPrompt(own).bare(), "dialog"},
		{"the same with no rules", atPrompt(generic).bare(), ""},
		{"suspended", atPrompt(own).suspend(), "dialog"},
		{"with keys not yet echoed", atPrompt(own).keys("go"), "draft"},
		{"with a draft", atPrompt(own).draft("go").wait(9), "draft"},
		{"with the cursor before it", atPrompt(own).keys("go").show(detect.Evidence{Prompt: true, Box: "go"}).wait(9), "draft"},
		{"with the draft erased", atPrompt(own).keys("go\x17").prompt().wait(9), ""},
		{"with a line just sent", atPrompt(own).keys("go\r"), "starting"},
		{"with an empty one", atPrompt(own).keys("\r"), ""},
	} {
		s, got := c.script, ""
		for word, holds := range map[string]bool{"dialog": s.InDialog(), "draft": s.Drafting(s.now), "starting": s.Starting()} {
			if holds {
				got += word
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
