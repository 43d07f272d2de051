package shells

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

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

func TestTenSecondsIsLong(t *testing.T) {
	t.Parallel()
	// One test holds all three shells, so that they sleep at the same time.
	var sessions []*session
	for _, sh := range shellsOnPath(t) {
		s := sh.prepare(t, sh.load()).start()
		s.Type("sleep 11\r")
		sessions = append(sessions, s)
	}
	for _, s := range sessions {
		s.wantSets(s.prompted(), ran("sleep", "attention=1")...)
	}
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
		s.hurry()
		s.start()
		time.Sleep(2100 * time.Millisecond)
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
			news []string
		}{{"\x1a", nil}, {"\r", []string{"attention=1"}}} {
			s.Type("fg\r")
			s.WaitForVar("running", "make")
			time.Sleep(2100 * time.Millisecond)
			s.Type(end.key)
			s.wantSets(s.prompted(), ran("make", end.news...)...)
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
