package main

import (
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"
	"time"
)

type getCmd struct {
	named
	JSON bool `help:"Print the fields of aw_info, with pid and seen."`
}

func (getCmd) Help() string {
	return `The state is the one that the agent's tab shows: a finish that has been seen is idle.

Example:

	aw get claude --json | jq -r .state`
}

func (c getCmd) Run() error {
	agent, err := c.find()
	if err != nil {
		return err
	}
	if c.JSON {
		return json.NewEncoder(os.Stdout).Encode(agent)
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, row := range [][2]string{
		{"name", agent.Name}, {"agent", agent.Agent}, {"state", string(agent.Shown())}, {"kind", agent.Kind},
		{"since", clockTime(agent.Since)}, {"until", clockTime(agent.Until)}, {"message", agent.Message},
		{"title", agent.Title}, {"project", agent.Project}, {"branch", agent.Branch}, {"folder", agent.Cwd}, {"pid", fmt.Sprint(agent.PID)},
	} {
		if row[1] != "" {
			fmt.Fprintf(table, "%s\t%s\n", row[0], row[1])
		}
	}
	return table.Flush()
}

func clockTime(unixSeconds int64) string {
	if unixSeconds == 0 {
		return ""
	}
	return time.Unix(unixSeconds, 0).Format("Jan 2 15:04:05 MST")
}
