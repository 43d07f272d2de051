package shells

import (
	"strings"
	"testing"
)

func TestBashSharesATrapThatIsSetLater(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load()).start()
		s.enter(`trap 'echo "mine:$?:$_:$BASH_COMMAND:"' DEBUG`)
		s.enter("CODE=2 make arg")
		got := s.enter("make")
		s.wantSets(got, ran("make")...)
		s.wantText(got, "mine:2:arg:make:")
	}, "bash")
}

func TestBashInsideAnotherPromptHook(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.source("neighbours"), sh.load(), sh.source("takeover")).start()
		s.enter("make")
		got := s.enter("CODE=3 make")
		s.wantSets(got, ran("make")...)
		s.wantText(got, "before:CODE=3 make:", "after:3:")
	}, "bash")
}

func TestBashKeyBindingIsNoCommand(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, `bind -x '"\C-t": git'`, sh.load()).start()
		if s.isBash3() {
			t.Skip("bash 3 cannot tell a key binding from a command")
		}
		s.Type("\x14")
		s.await("ran:git")
		s.wantSets(s.enter("make"), ran("make")...)
	}, "bash")
}

func TestBashTraceAndErrorTrapsDoNotSeeUs(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load(), `trap 'echo "err:$?:"' ERR`, "set -x").start()
		got := s.enter("CODE=3 make")
		s.wantSets(got, ran("make")...)
		if strings.Count(got.text, "\nerr:3:") != 1 || strings.Contains(got.text, "__aw") {
			t.Errorf("the output is %q", got.text)
		}
	}, "bash")
}

func TestBashSubshellEndsInAttention(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load())
		line, want := "("+s.hurry()+"make)", "1"
		if s.isBash3() {
			want = "" // It has no PS0.
		}
		if got := s.start().enter(line); got.last("attention") != want {
			t.Errorf("the sets are %q", got.sets)
		}
	}, "bash")
}

func (s *session) isBash3() bool { return s.Home.Run(s.path, "-c", "((BASH_VERSINFO == 3))").Code == 0 }

func TestBashCommandsThatLookLikePromptHooks(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, "remake() { :; }; PROMPT_COMMAND='remake || true; if true; then remake; fi'", sh.load())
		long := s.hurry()
		s.start()
		s.wantSets(s.enter("make"), ran("make")...)
		s.wantSets(s.enter(""), "running=", "aw_state=")
		failed := s.enter("true; " + long + "CODE=2 make")
		s.wantSets(failed, ran("make", "aw_info="+failed.last("aw_info"), "aw_state=error")...)
	}, "bash")
}

func TestBashCommandsInPS0AreNotTheUsers(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		// From bash 5.3 on, ${ cmd; } runs in the shell itself, and so it fires the DEBUG trap.
		s := sh.prepare(t, sh.load(), `if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 503)); then PS0+='${ git; }'; else PS0+='$(git)'; fi`)
		s.wantSets(s.start().enter("make"), ran("make")...)
	}, "bash")
}

// starship does this when it is loaded below aw: it takes over both the trap and the prompt hooks.
func TestBashRegainsTheTrapFromANeighbourThatRunsOurHook(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load(), "trap : DEBUG", sh.source("takeover")).start()
		s.enter("")
		s.wantSets(s.enter("make"), ran("make")...)
	}, "bash")
}
