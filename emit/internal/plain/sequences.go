package plain

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"
	"sync"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
)

const (
	pushTitle = "\x1b[22;0t"
	popTitle  = "\x1b[23;0t"

	nameQuery    = "\x1b[>q"
	statusQuery  = "\x1b]7501;?\x1b\\"
	noticesQuery = "\x1b]99;i=aw:p=?;\x1b\\"

	// These limits, in characters, keep each sequence within the smallest buffer of a terminal.
	maxTitle = 200
	maxWords = 160
	maxText  = 300
)

// osc ends with ST, because VTE takes no BEL after a progress report.
func osc(format string, args ...any) string { return "\x1b]" + fmt.Sprintf(format, args...) + "\x1b\\" }

// setTitle uses OSC 0 and BEL, which is the form that all terminals take for the name of a tab.
func setTitle(text string) string { return "\x1b]0;" + protocol.Line(text, maxTitle) + "\a" }

// statusMark is a clock, a shape, a dingbat or a Braille pattern, or Codex's "[ ! ]". The glue leaves out the same.
const statusMark = `^([\x{23e9}-\x{23ff}\x{25a0}-\x{25ff}\x{2700}-\x{27bf}\x{2800}-\x{28ff}][\x{fe0e}\x{fe0f}]?|\[ [!.] \])( +|$)`

// view is what there is to show at one moment.
type view struct {
	board.Record
	reading board.Reading
	// badge is the glyph with its countdown, and still the same without the spinner's motion.
	badge, still string
	color        string
	// words follow the glyph: the agent's title without its status mark, or else its name, branch or task.
	words string
}

func (v view) needsUser() bool { return v.reading.State.Spec().Need > 0 }

// message is empty once the state has been seen.
func (v view) message() string {
	if !v.needsUser() {
		return ""
	}
	return protocol.Line(v.Message, maxText)
}

// progressOf draws a busy ring for work, and else a full one: yellow while the agent waits, and red for an error.
func progressOf(v view) string {
	value := map[protocol.State]string{
		protocol.Working: "3;0", protocol.Waiting: "4;100", protocol.Limited: "4;100", protocol.Error: "2;100", protocol.Done: "1;100",
	}[v.reading.State]
	if value == "" {
		return ""
	}
	return osc("9;4;%s", value)
}

// tabColorOf colours only a tab that needs the user, so that it stands out.
func tabColorOf(v view) string {
	if !v.needsUser() || v.color == "" {
		return ""
	}
	return osc("1337;SetColors=tab=%s", strings.TrimPrefix(v.color, "#"))
}

func sessionStatusOf(v view) string {
	return iTermStatus(string(v.reading.State), v.color, v.message())
}

// iTermStatus names every key, because one that is left out would keep its value.
func iTermStatus(word, color, detail string) string {
	return osc("21337;status=%s;indicator=%s;status-color=%[2]s;detail=%s", word, color, strings.NewReplacer(`\`, `\\`, ";", `\;`).Replace(detail))
}

var appName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\w.+-]{1,32}$`) })

func programStatusOf(v view) string {
	state := map[protocol.State]string{
		protocol.Working: "working", protocol.Waiting: "blocked", protocol.Done: "done", protocol.Error: "error", protocol.Limited: "error",
	}[v.reading.State]
	report := "state=" + cmp.Or(state, "idle")
	if appName().MatchString(v.Agent) {
		report += ":app=" + v.Agent
	}
	if state == "blocked" && (v.Kind == "permission" || v.Kind == "question") {
		report += ":kind=" + v.Kind
	}
	if v.message() != "" {
		report += ":msg=" + inBase64(v.message())
	}
	return osc("7501;%s", report)
}

const warpPrefix = "777;notify;warp://cli-agent;"

// warpKnows says that Warp heeds the events of an agent. It takes Codex's only behind a flag.
func warpKnows(agent string) bool {
	return slices.Contains([]string{"claude", "gemini", "opencode", "pi", "droid", "auggie", "omp"}, agent)
}

// agentStatusOf has nothing for an interrupt, because Warp would show its only event for the end of a turn as a success.
func agentStatusOf(v view) string {
	event := map[string]any{"v": 1, "agent": v.Agent}
	switch state := v.State; {
	case state == protocol.Idle && v.Fresh:
		event["event"] = "session_start"
	case state == protocol.Working:
		event["event"] = "prompt_submit"
	case state == protocol.Waiting && v.Kind == "permission":
		event["event"], event["summary"] = "permission_request", v.message()
	case state == protocol.Waiting:
		event["event"], event["summary"] = "question_asked", v.message()
	case state == protocol.Done:
		event["event"], event["response"] = "stop", v.message()
	case state == protocol.Error, state == protocol.Limited:
		event["event"], event["response"] = "stop_failure", v.message()
	default:
		return ""
	}
	if v.Cwd != "" {
		event["cwd"] = v.Cwd
	}
	text, _ := json.Marshal(event) // Strings and a number cannot fail.
	// Warp keeps only the first few fields of an OSC.
	return osc("%s%s", warpPrefix, strings.ReplaceAll(string(text), ";", `\u003b`))
}

func inBase64(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

// noticeSequence is empty for a way that is not the terminal's own.
func noticeSequence(way string, n board.Notice) string {
	// A semicolon would end a field, so it gets its Greek double. An invisible character keeps markup and links as text.
	asText := strings.NewReplacer(";", "\u037e", "<", "<\u200c", "](", "]\u200c(")
	heading, body := asText.Replace(protocol.Line(n.Title, maxTitle)), asText.Replace(protocol.Line(n.Body, maxText))
	switch way {
	case byOSC9:
		return osc("9;%s", strings.TrimSuffix(heading+": "+body, ": "))
	case byOSC777:
		return osc("777;notify;%s;%s", heading, cmp.Or(body, heading))
	case byOSC99:
		id := noticeID(n)
		return osc("99;i=%s:d=0:e=1:a=focus;%s", id, inBase64(heading)) + osc("99;i=%s:e=1:p=body;%s", id, inBase64(body))
	}
	return ""
}

// closeSequence takes a notice back. Only OSC 99 can.
func closeSequence(way string, n board.Notice) string {
	if way != byOSC99 {
		return ""
	}
	return osc("99;i=%s:p=close;", noticeID(n))
}

func noticeID(n board.Notice) string {
	digest := fnv.New64a()
	fmt.Fprint(digest, n.Banner)
	return fmt.Sprintf("aw-%x", digest.Sum64())
}

// noticeIn returns the way in which the body of an OSC sends a notice, or nothing if it is a query or another command.
func noticeIn(number, rest string) string {
	command, _, _ := strings.Cut(rest, ";")
	switch {
	case number == "9" && strings.Trim(command, "0123456789") != "":
		return byOSC9
	case number == "777" && command == "notify":
		return byOSC777
	case number == "99" && !slices.ContainsFunc(strings.Split(command, ":"), func(key string) bool { return key == "p=?" || key == "p=close" || key == "p=alive" }):
		return byOSC99
	}
	return ""
}
