package shells

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Each habit is the lines above and below aw's in a .bashrc. The hook `mine` prints what it is given.
func TestPromptCommandWorksAsWithoutAw(t *testing.T) {
	const mine = `mine() { echo "said:$?:${PIPESTATUS[*]}:$*:"; }; keep() { return $?; }`
	for name, habit := range map[string][2]string{
		"unset":                 {},
		"string":                {"PROMPT_COMMAND=mine"},
		"exported":              {"export PROMPT_COMMAND='mine; history -a'"},
		"array":                 {"PROMPT_COMMAND=('mine 1' 'mine 2')"},
		"array made later":      {"PROMPT_COMMAND='mine 1'", "PROMPT_COMMAND+=('mine 2')"},
		"comment":               {"PROMPT_COMMAND='mine # a comment'"},
		"twice":                 {"PROMPT_COMMAND='mine; true; mine'"},
		"loop inside":           {"PROMPT_COMMAND='mine; for i in 1; do true; done; true'"},
		"subshell first":        {"PROMPT_COMMAND='(true); mine'"},
		"alias first":           {"alias yes=true; PROMPT_COMMAND='yes; mine'"},
		"added with ;":          {"", `PROMPT_COMMAND="${PROMPT_COMMAND:+$PROMPT_COMMAND;}mine"`},
		"added with a newline":  {"", `PROMPT_COMMAND+=$'\nmine'`},
		"added after trimming":  {"", `PROMPT_COMMAND=${PROMPT_COMMAND% }; PROMPT_COMMAND+="${PROMPT_COMMAND:+; }mine"`},
		"added bare":            {"", "PROMPT_COMMAND+='mine;'"},
		"added after a ;":       {"PROMPT_COMMAND='mine 1; '", "PROMPT_COMMAND+='mine 2; '"},
		"put in front":          {"", `PROMPT_COMMAND="mine;$PROMPT_COMMAND"`},
		"on both sides":         {"PROMPT_COMMAND=keep", `PROMPT_COMMAND="$PROMPT_COMMAND; mine"`},
		"put inside an if":      {"PROMPT_COMMAND=mine", `PROMPT_COMMAND="if keep || true; then $PROMPT_COMMAND; fi"`},
		"made read-only later":  {"PROMPT_COMMAND=mine", "readonly PROMPT_COMMAND"},
		"removes itself by ;":   {`once() { PROMPT_COMMAND=${PROMPT_COMMAND#once;}; echo said:once; }; PROMPT_COMMAND='once;mine'`},
		"checks that it is set": {"PROMPT_COMMAND=mine", `[[ ";$PROMPT_COMMAND;" == *";mine;"* ]] || PROMPT_COMMAND+=';mine again'`},
	} {
		t.Run(name, func(t *testing.T) {
			eachShell(t, func(t *testing.T, sh shell) {
				s := sh.prepare(t, mine, habit[0], sh.load(), habit[1])
				long := s.hurry()
				with := s.promptCommandsEffects()
				if without := sh.prepare(t, mine, habit[0], habit[1]).promptCommandsEffects(); !slices.Equal(with, without) {
					t.Errorf("with aw:    %q\nwithout aw: %q", with, without)
				}
				if strings.HasSuffix(name, " first") && s.isBash3() {
					return // Without PS0 our hook must come last, and such a command hides the status from it.
				}
				s.read = len(s.Output())
				failed := s.enter(long + "CODE=3 make")
				s.wantSets(failed, ran("make", "aw_info="+failed.last("aw_info"), "aw_state=error")...)
			}, "bash")
		})
	}
}

// promptCommandsEffects starts the shell, and returns what its hooks and a child shell's said, with any error.
func (s *session) promptCommandsEffects() []string {
	s.Write("child", "PS1='READY> '; command_not_found_handle() { echo \"said:missing $1\" >/dev/tty; }")
	s.Terminal = s.Start(s.path, "-i")
	s.await("READY")
	for _, line := range []string{
		"CODE=4 make >log | CODE=5 make",
		`[[ $(declare -p PROMPT_COMMAND 2>&1) =~ ^declare\ -([a-z]*) ]]; echo said":kind:${BASH_REMATCH[1]-}"`,
		s.path + " --rcfile child -i", "exit",
	} {
		s.read = len(s.Output())
		s.Type(line + "\r")
		s.await("READY")
	}
	return regexp.MustCompile(`(said|bash):[^\r]*\r`).FindAllString(s.Output(), -1)
}

func TestReadOnlyPromptCommandIsLeftAlone(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, "readonly PROMPT_COMMAND='echo mine'", "trap : DEBUG", sh.load())
		s.Terminal = s.Start(sh.path, "-i")
		s.await("READY")
		s.Type("printenv AW_LEFT_ALONE\r")
		s.await("PROMPT_COMMAND\r\nmine")
		if got := s.Output(); strings.Contains(got, "bash:") || strings.Contains(got, "SetUserVar") {
			t.Errorf("the output is %q", got)
		}
	}, "bash")
}

func TestFailingLoopBehindAnotherPromptHook(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, "PROMPT_COMMAND='history -a>/dev/null; true'", sh.load())
		line := s.hurry() + "make; for i in {1..30}; do false; done"
		if got := s.start().enter(line); got.last("aw_state") != "error" {
			t.Errorf("the sets are %q", got.sets)
		}
	}, "bash")
}
