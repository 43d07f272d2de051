package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"time"
)

const (
	startTimesFile = "start-times"
	hookPayload    = `{"hook_event_name":"PreToolUse","session_id":"s","cwd":"/tmp","tool_name":"Bash","tool_input":{"command":"make test"}}`
)

// playStartUp times short commands in turn, from where an agent or a shell would run them.
func playStartUp(args []string) {
	const rounds = 200
	empty, aw := args[0], args[1]
	commands := map[string][]string{"empty": {empty}, "var": {aw, "var", "attention", "1"}, "hook": {aw, "hook", "claude"}}
	check(os.WriteFile("payload", []byte(hookPayload), 0o600))
	ready()
	key()
	times := map[string][]float64{}
	for round := range rounds {
		for _, name := range inTurn([]string{"empty", "var", "hook"}, round) {
			payload := must(os.Open("payload"))
			cmd := exec.Command(commands[name][0], commands[name][1:]...)
			cmd.Stdin, cmd.Stdout, cmd.Stderr = payload, os.Stdout, os.Stderr
			start := time.Now()
			check(cmd.Run())
			times[name] = append(times[name], milliseconds(time.Since(start)))
			check(payload.Close())
		}
	}
	check(os.WriteFile(startTimesFile, must(json.Marshal(times)), 0o600))
	fmt.Print(endMark(1))
	key()
}

func startUp(b *bench) []row {
	empty := b.build("empty", "./cmd/internal/dev/bench/testdata/empty")
	names := []string{"empty", "var", "hook"}
	all := map[string]samples{"empty": {}, "var": {}, "hook": {}}
	for _, p := range b.peers {
		pane := b.open(p, "claude", "start", empty, b.aw)
		pane.press("\r")
		pane.await(endMark(1))
		pane.close()
		var times map[string][]float64
		check(json.Unmarshal(must(os.ReadFile(b.path(startTimesFile))), &times))
		for _, name := range names {
			all[name][p] = times[name]
		}
	}
	var result []row
	for _, name := range names[1:] {
		result = append(result, row{
			what: "aw " + name + ", start to exit", values: all[name].medians(), unit: "ms",
			figure: medianRatio(all[name][wrapper], all["empty"][wrapper]), figureUnit: "x empty Go", limit: 2.5,
		})
	}
	return result
}
