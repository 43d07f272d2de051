package delegate

import (
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

// startReporter starts an agent that reports the state, and the message, of each line that is typed to it.
func startReporter(t *testing.T, home *termtest.Home, name string) (tell func(line string, state emit.State)) {
	term := home.Start("aw", "wrap", "--name", name, termtest.Root()+"/cmd/e2e/deck/testdata/agent.sh", name)
	term.WaitForVar("aw_state", "idle")
	return func(line string, state emit.State) {
		t.Helper()
		term.Type(line + "\r")
		term.WaitForVar("aw_state", string(state))
	}
}

func TestWaitForAllForAnyAndForOneToAppear(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	expect(t, home.Run("aw", "wait", "--appear", "late", "--timeout", "0.2"), 3, "has appeared")
	late := inBackground(home, "aw", "wait", "--appear", "late", "--until", "working")
	one, _ := startAsker(home, "one")
	two := startReporter(t, home, "late")
	one.Order("work")
	one.WaitFor(emit.Working, "")
	two("working", emit.Working)
	expect(t, late(), 0, "working\n")
	expect(t, home.Run("aw", "wait", "one", "typo"), 1, `no agent is called "typo"`)

	all := inBackground(home, "aw", "wait", "one", "late", "--check")
	two("error Overloaded", emit.Error)
	if got := expect(t, home.Run("aw", "wait", "--any", "one", "late"), 0); got != "late error\n" {
		t.Errorf("--any printed %q", got)
	}
	expect(t, home.Run("aw", "wait", "one", "late", "--timeout", "0.5"), 3, "late error\n", "one is working")
	one.Order("rest")
	expect(t, all(), 6, "late error\none done\n", "late is error, not done: Overloaded")
	expect(t, home.Run("aw", "wait", "one", "--check"), 0, "done")
	expect(t, home.Run("aw", "read", "late", "--last"), 1, "no reply, as it is error: Overloaded")
}

func TestCheckFailsAPromptThatEndsInADialog(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	asker, _ := startAsker(home, "a")
	expect(t, home.Run("aw", "prompt", "a", "go", "--check"), 2, "needs --wait")
	prompting := inBackground(home, "aw", "prompt", "a", "go", "--wait", "--check")
	asker.WaitFor(emit.Working, "")
	asker.Ask("make")
	expect(t, prompting(), 6, "waiting\n", "a is waiting, not done: make")
}

func TestWhenFreeOutlastsADialogATurnAndALimit(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	asker, _ := startAsker(home, "a")
	asker.Ask("make")
	prompting := inBackground(home, "aw", "prompt", "a", "next", "--when-free")
	expect(t, home.Run("aw", "answer", "a", "yes"), 0)
	expect(t, home.Run("aw", "prompt", "a", "never", "--when-free", "--timeout", "1.5"), 3, "not submitted")
	asker.WaitForLog("once make")
	asker.Order("rest")
	expect(t, prompting(), 0)
	asker.WaitForLog("once make", "prompt next")

	tell := startReporter(t, home, "b")
	tell("working", emit.Working)
	tell("error You have hit your usage limit. It resets in 2h", emit.Limited)
	expect(t, home.Run("aw", "prompt", "b", "working", "--when-free", "--timeout", "1.5"), 3, "b is limited")
	prompting = inBackground(home, "aw", "prompt", "b", "working taken", "--when-free")
	tell("working", emit.Working)
	tell("idle", emit.Idle)
	expect(t, prompting(), 0)
	waitForOutput(t, home, "b says taken", "aw", "read", "b")
}
