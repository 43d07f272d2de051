package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap"
)

// maxLogLine is how many characters of a line from a log are printed.
const maxLogLine = 300

type explainCmd struct {
	Name    string `arg:"" optional:"" help:"An agent's name, or a recording's file. With none, every agent."`
	Last    uint16 `default:"10" placeholder:"N" help:"How many changes and notices to print (10); 300 changes are kept."`
	At      *span  `placeholder:"SECONDS" help:"Explain a recording at this time, not at its end."`
	Agent   string `placeholder:"NAME" help:"Use this agent's rules on a recording."`
	Notices bool   `help:"Print the latest notices of all panes instead, shells and remote agents too."`
	Log     bool   `help:"Print the wrappers' log instead: the changes of all agents, those that have exited too, and aw's own faults."`
	JSON    bool   `help:"Print an object, or with no name an array."`
}

func (explainCmd) Help() string {
	return `Prints the state, the rule and the screen text that decided it, the latest changes with their reasons, and each notice that was sent or held back.

Examples:

	aw explain claude --last 30
	aw explain turn.cast --at 12.5`
}

func (c explainCmd) Run() error {
	if c.Notices {
		return c.printNotices()
	}
	if c.Log {
		return c.printLog()
	}
	explanations, err := c.gather()
	if err != nil {
		return err
	}
	for i := range explanations {
		e := &explanations[i]
		e.Changes, e.Notices = lastOf(e.Changes, c.Last), lastOf(e.Notices, c.Last)
	}
	switch {
	case c.JSON && c.Name != "":
		return json.NewEncoder(os.Stdout).Encode(explanations[0])
	case c.JSON:
		return json.NewEncoder(os.Stdout).Encode(explanations)
	case len(explanations) == 0:
		fmt.Println("No agent is running; start one with aw wrap.")
	}
	for i, e := range explanations {
		if i > 0 {
			fmt.Println()
		}
		printExplanation(e)
	}
	return nil
}

func lastOf[T any](all []T, n uint16) []T { return append([]T{}, all[max(0, len(all)-int(n)):]...) }

func (c explainCmd) gather() ([]wrap.Explanation, error) {
	agents, err := c.agents()
	if c.isRecording(err) {
		replay := wrap.Replay{Agent: c.Agent}
		if c.At != nil {
			replay.StopAt = max(time.Duration(*c.At), time.Nanosecond)
		}
		e, err := replayFile(c.Name, replay)
		return []wrap.Explanation{e}, err
	}
	if c.At != nil || c.Agent != "" {
		return nil, exitError{exitUsage, errors.New("--at and --agent need a recording's file (see aw explain --help)")}
	}
	explanations := []wrap.Explanation{}
	for _, agent := range agents {
		if e, askErr := agent.Explain(); askErr == nil {
			e.Name = agent.Name
			explanations = append(explanations, e)
		} else if c.Name != "" {
			err = fmt.Errorf("%s: %w", agent.Name, askErr)
		}
	}
	return explanations, err
}

func (c explainCmd) agents() ([]wrap.Agent, error) {
	if c.Name == "" {
		return wrap.List()
	}
	agent, err := named{c.Name}.find()
	if err != nil {
		return nil, err
	}
	return []wrap.Agent{agent}, nil
}

// isRecording lets a running agent's name win over a file's.
func (c explainCmd) isRecording(notFound error) bool {
	if c.Name == "" || notFound == nil && c.At == nil {
		return false
	}
	info, err := os.Stat(c.Name)
	return err == nil && !info.IsDir() || c.Name == "-" || strings.Contains(c.Name, ".cast")
}

func printExplanation(e wrap.Explanation) {
	fmt.Printf("%s is %s\n", cmp.Or(e.Name, e.Agent), e.State)
	for _, row := range [][2]string{
		{"reason", e.Reason}, {"rule", e.Rule}, {"text", e.Text}, {"message", e.Message}, {"until", clockTime(e.Until)},
	} {
		if row[1] != "" {
			fmt.Printf("  %-8s %s\n", row[0], row[1])
		}
	}
	if len(e.Changes) > 0 {
		fmt.Println("Changes, by seconds since the start:")
	}
	for _, change := range e.Changes {
		fmt.Println(describeChange(fmt.Sprintf("%9.2f", change.T), change))
	}
	if len(e.Notices) > 0 {
		fmt.Println("Notices:")
	}
	for _, notice := range e.Notices {
		fmt.Println(" ", describeNotice(notice))
	}
}

func (c explainCmd) printNotices() error {
	notices := lastOf(wrap.Notices(), c.Last)
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(notices)
	}
	if len(notices) == 0 {
		fmt.Println("The terminal's glue has noted nothing yet; aw doctor checks that it is installed.")
	}
	for _, notice := range notices {
		fmt.Println(describeNotice(notice))
	}
	return nil
}

func (c explainCmd) printLog() error {
	entries := lastOf(wrap.Log(), c.Last)
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(entries)
	}
	if len(entries) == 0 {
		fmt.Println("No wrapper has logged anything yet.")
	}
	for _, e := range entries {
		what := cmp.Or(e.Fault, fmt.Sprintf("%-10s %-8s %s", e.Agent, e.State, e.Reason))
		fmt.Println(emit.Line(fmt.Sprintf("%s  %7d  %s", clockTime(e.T), e.PID, what), maxLogLine))
		for _, call := range e.Stack {
			fmt.Println("   ", emit.Line(call, maxLogLine))
		}
	}
	return nil
}

// describeNotice cleans its line, because an episode's id can come from any program.
func describeNotice(n wrap.Notice) string {
	event := n.Event
	if n.Reason != "" {
		event += ": " + n.Reason
	}
	return emit.Line(fmt.Sprintf("%s  %-8s %-20s episode %s", clockTime(int64(n.T)), n.State, event, n.Episode), maxLogLine)
}
