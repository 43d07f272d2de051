package shells

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"aw/emit"
)

func TestPromptClearsWhatIsStale(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load())
		s.Terminal = s.Start(sh.path, "-i")
		s.wantSets(s.prompted(), "running=", "aw_state=")
		s.wantSets(s.enter("aw var aw_state working"), "aw_info=", "attention=", "running=aw", "aw_state=working", "running=", "aw_state=")
		s.wantSets(s.enter("aw var attention 1"), "aw_info=", "attention=", "running=aw", "attention=1", "running=", "aw_state=")
		s.wantSets(s.enter(""), "running=", "aw_state=")
		failed := s.enter("CODE=7 make")
		s.wantSets(failed, ran("make")...)
		s.wantText(failed, "READY7>")
	})
}

func TestTenSecondsIsLongByDefault(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t)
		byDefault := s.Home.Run("aw", "gen", sh.kind).Stdout
		for seconds, same := range map[string]bool{"10": true, "11": false} {
			s.Write(".config/aw/config.toml", "[shell]\nlong_command_s = "+seconds)
			if got := s.Home.Run("aw", "gen", sh.kind).Stdout == byDefault; got != same {
				t.Errorf("the hooks for %s s are the default ones: %t; want %t", seconds, got, same)
			}
		}
	})
}

func TestCommandBelowTheLimitRaisesNothing(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load())
		long := s.hurry()
		s.Write(".config/aw/config.toml", "[shell]\nlong_command_s = 100\n")
		s.wantSets(s.start().enter(long+"make"), ran("make")...)
	})
}

func TestLongCommandEnds(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		const name, folder = `q"é`, "a \"b\\ ü\x1b"
		s := sh.prepare(t, "cd a*", sh.load())
		s.Write(folder+"/file", "")
		s.programs(name)
		long := s.hurry()
		s.start()
		s.wantSets(s.enter(long+"make"), ran("make", "attention=1")...)
		s.wantSets(s.enter(""), "running=", "aw_state=")

		failed := s.enter(long + "CODE=3 '" + name + "'")
		s.wantSets(failed, ran(name, "aw_info="+failed.last("aw_info"), "aw_state=error")...)
		s.wantText(failed, "READY3>")
		var got emit.Info
		if err := json.Unmarshal([]byte(failed.last("aw_info")), &got); err != nil || got.Worked < 1 || got.Episode == "" {
			t.Errorf("the record is %s (%v)", failed.last("aw_info"), err)
		}
		host, _ := os.Hostname()
		if want := (emit.Info{
			State: emit.Error, Ended: true, Name: name, Message: "exit status 3", Host: host,
			Cwd: s.Path(strings.TrimSuffix(folder, "\x1b")), Worked: got.Worked, Episode: got.Episode,
		}); got != want {
			t.Errorf("the record is %+v; want %+v", got, want)
		}

		// The pager outlives make, so the user is there when the line ends.
		if paged := s.enter("make | " + long + "CODE=1 less"); paged.last("attention")+paged.last("aw_state") != "" {
			t.Errorf("a pager raised %q", paged.sets)
		}
	})
}

func TestWaitingAtThePromptIsNotWork(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.source("neighbours"), sh.load(), sh.source("late"))
		// The job runs in the background, so the shell is at its prompt for as long as the job takes.
		line := s.hurry() + "make &"
		s.start().enter(line)
		s.WaitFor("napped")
		s.wantSets(s.enter(""), "running=", "aw_state=")
	})
}

func TestCtrlCAndCtrlZRaiseNothing(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load())
		long := s.hurry() + "HOLD=1 "
		s.start()
		loop := "for i in 1 2; do " + long + "make; done"
		if sh.kind == "fish" {
			loop = "for i in 1 2; " + long + "make; end"
		} else if sh.kind == "bash" && s.isBash3() {
			loop = long + "make" // It gives an interrupted loop the status 1, like a failure.
		}
		for _, run := range [][2]string{{long + "make", "\x03"}, {loop, "\x03"}, {long + "make", "\x1a"}} {
			s.Type(run[0] + "\r")
			s.await("holding")
			s.Type(run[1])
			if got := s.prompted(); got.last("running") != "make" || got.last("attention")+got.last("aw_state") != "" {
				t.Errorf("%q raised %q", run, got.sets)
			}
		}
		// A resumed job is the same work: it has its name, can be stopped again, and can end in attention.
		for _, end := range []struct {
			key  string
			sets []string
		}{{"\x1a", nil}, {"\r", []string{"attention=1"}}} {
			s.Type("fg\r")
			s.await("napped")
			s.Type(end.key)
			s.wantSets(s.prompted(), ran("make", end.sets...)...)
		}
	})
}

func TestResumedEditorStaysQuiet(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load()).start()
		for _, program := range []string{"vim", "make"} {
			s.Type("HOLD=1 " + program + "\r")
			s.await("holding")
			s.Type("\x1a")
			s.prompted()
		}
		for _, job := range [][2]string{{"%1", ""}, {"%2", "make"}} {
			s.Type("fg " + job[0] + "\r")
			s.await("HOLD=1")
			s.wantSets(s.enter(""), ran(job[1])...)
		}
	})
}
