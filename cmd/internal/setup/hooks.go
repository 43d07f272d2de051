package setup

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"aw/cmd/internal/jsonedit"
)

// hookTimeoutS only guards against a stuck machine: aw hook ends within a second.
const hookTimeoutS = 5

// event is a hook event, and the agent's first version that is known to have it.
type event struct{ name, since string }

// hooks are aw's entries in the settings of Claude Code or Gemini CLI, which share one shape.
type hooks struct {
	agent  string
	events []event
	// label names each hook, for an agent that lists them by name.
	label string
	// timeout is in the unit that the agent uses.
	timeout int
	// offSwitch is the setting that, at offValue, stops all of the agent's hooks.
	offSwitch jsonedit.Path
	offValue  bool
}

type handler struct {
	Name    string `json:"name,omitempty"`
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
}

// command prints nothing and succeeds on a machine that has these settings but no aw.
// aw hook never fails, so the second try runs only if aw is not on the PATH.
// The first try is kept because users' scripts recognise the hook by its first words.
func (h hooks) command() string {
	return "aw hook " + h.agent + " 2>/dev/null || " + widerPath + " " + h.earlierCommand()
}

// earlierCommand is what the first release installed.
func (h hooks) earlierCommand() string { return "aw hook " + h.agent + " 2>/dev/null || true" }

func (hooks) id() string { return "hooks" }

// split sorts the events by whether the agent's version has them. Without a version, a newer
// event is in neither list: it is not added, and one that is there stays.
func (h hooks) split() (wanted, unknown []string) {
	for _, e := range h.events {
		switch {
		case e.since == "" || Version(h.agent) != "" && !Older(Version(h.agent), e.since):
			wanted = append(wanted, e.name)
		case Version(h.agent) != "":
			unknown = append(unknown, e.name)
		}
	}
	return wanted, unknown
}

// handlers finds an event's handlers by their command. They are in reverse order, so that deleting one keeps the other paths valid.
func handlers(doc *jsonedit.Doc, event string, matches func(command string) bool) []jsonedit.Path {
	var found []jsonedit.Path
	groups := jsonedit.Path{"hooks", event}
	for group := range doc.Len(groups) {
		for i := range doc.Len(groups.Child(group, "hooks")) {
			path := groups.Child(group, "hooks", i)
			if command, ok := doc.Scalar(path.Child("command")).(string); ok && matches(command) {
				found = append(found, path)
			}
		}
	}
	slices.Reverse(found)
	return found
}

func (h hooks) isEarlier(command string) bool { return command == h.earlierCommand() }
func (h hooks) isOwn(command string) bool     { return command == h.command() || h.isEarlier(command) }

// callsAw also accepts a command of the user's own, which is neither doubled nor removed.
func (h hooks) callsAw(command string) bool {
	return regexp.MustCompile(`(^|[\s/;&|("'])aw["']? +hook +` + h.agent + `\b`).MatchString(command)
}

func (h hooks) add(text string) (string, error) {
	doc, err := jsonedit.Parse(text)
	if err != nil {
		return "", err
	}
	for _, event := range doc.Keys(jsonedit.Path{"hooks"}) {
		for _, path := range handlers(doc, event, h.isEarlier) {
			err = cmp.Or(err, doc.Set(path.Child("command"), h.command()))
		}
	}
	wanted, unknown := h.split()
	own := handler{Name: h.label, Type: "command", Command: h.command(), Timeout: h.timeout}
	for _, event := range wanted {
		if len(handlers(doc, event, h.callsAw)) == 0 {
			err = cmp.Or(err, doc.Append(jsonedit.Path{"hooks", event}, map[string][]handler{"hooks": {own}}))
		}
	}
	err = cmp.Or(err, h.removeFrom(doc, unknown, nil))
	return doc.Text(), err
}

func (h hooks) remove(text string, before *string) (string, error) {
	// A file without aw's hooks needs no change, even if it is broken.
	if !strings.Contains(text, "aw hook "+h.agent) {
		return text, nil
	}
	doc, err := jsonedit.Parse(text)
	if err != nil {
		return "", err
	}
	err = h.removeFrom(doc, doc.Keys(jsonedit.Path{"hooks"}), parseOrNil(before))
	return doc.Text(), err
}

func (h hooks) removeFrom(doc *jsonedit.Doc, events []string, before *jsonedit.Doc) error {
	for _, event := range slices.Backward(events) {
		for _, path := range handlers(doc, event, h.isOwn) {
			if list := path[:len(path)-1]; doc.Len(list) == 1 {
				path = list[:len(list)-1]
			}
			if err := doc.Delete(path, before); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h hooks) inspect(text string) (bool, error) {
	if !strings.Contains(text, "hook "+h.agent) {
		return false, nil
	}
	doc, err := jsonedit.Parse(text)
	if err != nil {
		return true, err
	}
	has := func(event string) bool { return len(handlers(doc, event, h.callsAw)) > 0 }
	if !slices.ContainsFunc(doc.Keys(jsonedit.Path{"hooks"}), has) {
		return false, nil
	}
	wanted, unknown := h.split()
	if missing := slices.DeleteFunc(wanted, has); len(missing) > 0 {
		return true, fmt.Errorf("it has no hook for %s", strings.Join(missing, ", "))
	}
	if i := slices.IndexFunc(unknown, has); i >= 0 {
		return true, fmt.Errorf("it has a hook for %s, which version %s may not know", unknown[i], Version(h.agent))
	}
	if doc.Scalar(h.offSwitch) == h.offValue {
		return true, manualFault{fmt.Sprintf("%s switches all hooks off", h.offSwitch), fmt.Sprintf("remove %q from that file", h.offSwitch)}
	}
	if slices.ContainsFunc(doc.Keys(jsonedit.Path{"hooks"}), func(event string) bool { return len(handlers(doc, event, h.isEarlier)) > 0 }) {
		return true, errEarlierForm
	}
	return true, nil
}

func (h hooks) summary(before, after string) (removed, added []string) {
	onlyIn := func(these, those *jsonedit.Doc) (lines []string) {
		for _, command := range []string{h.earlierCommand(), h.command()} {
			matches := func(other string) bool { return other == command }
			events := slices.DeleteFunc(these.Keys(jsonedit.Path{"hooks"}), func(event string) bool {
				return len(handlers(these, event, matches)) <= len(handlers(those, event, matches))
			})
			if len(events) > 0 {
				lines = append(lines, "the hook: "+command+"\n", "for "+strings.Join(events, ", ")+"\n")
			}
		}
		return lines
	}
	then, now := parseOrNil(&before), parseOrNil(&after)
	return onlyIn(then, now), onlyIn(now, then)
}

func parseOrNil(text *string) *jsonedit.Doc {
	if text != nil {
		if doc, err := jsonedit.Parse(*text); err == nil {
			return doc
		}
	}
	return nil
}
