package release

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// pressEnter is a step of a session that is no command: the user answers the agent's question.
const pressEnter = "# The user presses Enter."

// sessionLines are what -record runs, in order, against one wrapped agent.
var sessionLines = []string{
	"aw wait api --until idle",
	"aw list --json",
	"aw wait api --until done --timeout 1s",
	"aw prompt api hello --wait",
	"aw get api --json",
	"aw read api --above 10",
	"aw explain api --json",
	"aw prompt api ask --wait",
	"aw get myagent --json",
	"aw prompt api 'not now'",
	pressEnter,
	"aw wait api --until done --until error",
	"aw state waiting --msg 'Deploy?'",
	"aw get api --json",
	`aw hook myagent <<END
{"event":"Ask","session_id":"1","detail":{"text":"Which one?"}}
END`,
	"aw get api --json",
	"aw state idle </dev/null",
	"aw prompt api crash --wait",
}

// isReport reports whether a command is one that the agent itself runs.
func isReport(line string) bool {
	return strings.HasPrefix(line, "aw state") || strings.HasPrefix(line, "aw hook")
}

// session is the release's agent under the wrapper that is being tested.
type session struct {
	release
	term   *termtest.Terminal
	socket string
}

func (r release) startSession() session {
	r.useConfig()
	r.home.Write("myagent", r.read("myagent"))
	r.must(syscall.Mkfifo(r.home.Path("jobs"), 0o600))
	r.home.Env = append(r.home.Env, "WEZTERM_PANE=7")
	term := r.home.Start("aw", "wrap", "--name", "api", "--record", "turn.cast", "./myagent")
	term.WaitForVar("aw_state", "idle")
	sockets, _ := filepath.Glob(r.home.Path("aw/*.sock"))
	// The release's clients look there, and its WezTerm glue takes the process id from the name.
	if len(sockets) != 1 || !strings.HasPrefix(filepath.Base(sockets[0]), fmt.Sprint(term.Cmd.Process.Pid, "-")) {
		r.t.Fatalf("the sockets are %q; want aw/PID-*.sock", sockets)
	}
	return session{r, term, sockets[0]}
}

// run takes one step. The variables in front apply to its command.
func (s session) run(variables, line string) termtest.Result {
	s.t.Helper()
	if line == pressEnter {
		s.term.Type("\r")
	}
	if !isReport(line) {
		return s.home.Run("sh", "-c", variables+line)
	}
	s.home.Write("report", variables+line+"\n")
	s.home.Write("report.code", "")
	jobs, err := os.OpenFile(s.home.Path("jobs"), os.O_RDWR, 0) // Unlike opening it only to write, this never blocks.
	s.must(err)
	defer jobs.Close()
	_, err = jobs.WriteString("sh report >report.out; echo $? >report.code\n")
	s.must(err)
	var code int
	termtest.Poll(s.t, func() (err error) {
		code, err = strconv.Atoi(strings.TrimSpace(s.home.Read("report.code")))
		return err
	})
	return termtest.Result{Stdout: s.home.Read("report.out"), Code: code}
}

// variables lists the sets that a terminal has received, each as an object with one field.
func (r release) variables(term *termtest.Terminal) (sets []any) {
	for _, set := range termtest.SetVar.FindAllStringSubmatch(term.Output(), -1) {
		value, err := base64.StdEncoding.DecodeString(set[2])
		r.must(err)
		sets = append(sets, map[string]any{set[1]: decode(r.portable(string(value)))})
	}
	return sets
}

// wantVariables waits until the terminal has received all that the release sent it.
func (r release) wantVariables(name string, term *termtest.Terminal) {
	r.t.Helper()
	if *recording != "" {
		writeJSON(r, name, r.variables(term))
	}
	var old any
	r.readJSON(name, &old)
	termtest.Poll(r.t, func() error { return covers(old, r.variables(term)) })
}

// recordSession writes session.json, with the messages that pass through a socket put in front of the wrapper's.
func (s session) record() {
	var (
		commands []command
		proxy    = s.startProxy()
	)
	for _, line := range sessionLines {
		c := s.commandOf(line, s.run(proxy.variables(), line))
		c.Exchanges = proxy.take()
		commands = append(commands, c)
	}
	writeJSON(s.release, "session.json", commands)
	s.term.Wait()
	s.write("turn.cast", s.portable(s.home.Read("turn.cast")))
}

func (r release) sessionCommands() (commands []command) {
	r.readJSON("session.json", &commands)
	return commands
}

func TestCommandsAndVariablesOfAWrappedAgent(t *testing.T) {
	eachRelease(t, func(r release) {
		s := r.startSession()
		if *recording != "" {
			s.stored("unknown-request.json", func() string { return s.firstReply(json.RawMessage(`{"op":"OP"}`)) })
			s.record()
		} else {
			for _, old := range r.sessionCommands() {
				r.wantResult(old, s.run("", old.Line))
			}
		}
		if code := s.term.Wait().ExitCode(); code != 7 {
			r.t.Errorf("aw wrap exited %d, and its agent 7", code)
		}
		r.wantVariables("variables-wrapped.json", s.term)
	})
}

func TestVariablesWithNoWrapper(t *testing.T) {
	eachRelease(t, func(r release) {
		term := r.home.Start("sh", "-c", `
			aw var running make attention 1 spinner '|' mine --help
			aw state working --agent mine </dev/null
			aw state waiting --agent mine '{"message":"Deploy?"}'
			aw state limited --agent mine --msg 'resets at 3pm'
			echo '{"hook_event_name":"UserPromptSubmit","session_id":"1"}' | aw hook claude
			echo '{"hook_event_name":"PermissionRequest","session_id":"1"}' | aw hook claude
			aw var aw_state ''`)
		term.Wait()
		r.wantVariables("variables-unwrapped.json", term)
	})
}

// The release's glue and aw share two files: a log of what has been seen, and the token of a request for focus.
func TestFilesSharedWithTheReleasesGlue(t *testing.T) {
	eachRelease(t, func(r release) {
		s := r.startSession()
		r.output("aw", "prompt", "api", "hello", "--wait")
		s.term.WaitForVar("aw_state", "done")
		var log string
		for _, step := range []struct{ event, want string }{
			{"seen", `{"state":"idle","seen":true}`},
			{"unread", `{"state":"done","seen":false}`},
		} {
			log += fmt.Sprintf(`{"t":1,"episode":%q,"event":%q,"state":"done"}`+"\n", s.term.Info().Episode, step.event)
			r.home.Write(stateFolder+"glue.jsonl", log)
			r.must(covers(decode(step.want), decode(r.output("aw", "get", "api", "--json"))))
		}
		r.must(covers(decode("["+strings.ReplaceAll(strings.TrimSpace(log), "\n", ",")+"]"), decode(r.output("aw", "explain", "--notices", "--json"))))

		// The glue takes a request by deleting its token. A loaded machine can be too late for one, so it is repeated.
		termtest.Poll(r.t, func() error {
			focus := r.home.Command("aw", "focus", "api")
			r.must(focus.Start())
			ended := make(chan error, 1)
			go func() { ended <- focus.Wait() }()
			termtest.Poll(r.t, func() error {
				if token := r.home.Read(stateFolder + "focus"); len(ended) == 0 && !slices.Contains(s.term.Sets("aw_focus"), token) {
					return fmt.Errorf("aw_focus was never set to the token %q", token)
				}
				return nil
			})
			taken := os.Remove(r.home.Path(stateFolder + "focus"))
			if err := <-ended; err != nil {
				return fmt.Errorf("aw focus: %w", err)
			}
			return taken
		})

		// WezTerm's glue has each wrapper announce its state again with this signal.
		before := len(s.term.Sets("aw_state"))
		termtest.Poll(r.t, func() error {
			r.must(s.term.Cmd.Process.Signal(syscall.SIGWINCH))
			if len(s.term.Sets("aw_state")) == before {
				return fmt.Errorf("SIGWINCH did not repeat the state: %q", s.term.Sets("aw_state"))
			}
			return nil
		})
	})
}
