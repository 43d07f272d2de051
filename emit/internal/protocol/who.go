package protocol

import (
	"cmp"
	"strings"
)

// Who returns the shortest text that tells an agent from others: the name that the user gave it, else its branch,
// else the name that aw gave it. Every project has a main branch, so that one comes as PROJECT:BRANCH.
func (i Info) Who() string {
	branch := i.Branch
	if i.Project != "" && (branch == "main" || branch == "master") {
		branch = i.Project + ":" + branch
	}
	return cmp.Or(GivenName(i), branch, i.Name, i.Agent)
}

// GivenName returns a record's name, unless it is one that aw makes up, such as claude or claude-2.
func GivenName(i Info) string {
	if i.Name == i.Agent || NameNumber(i) != "" {
		return ""
	}
	return i.Name
}

// NameNumber returns the 2 of claude-2, and "" for any other sort of name.
func NameNumber(i Info) string {
	if number, found := strings.CutPrefix(i.Name, i.Agent+"-"); found && strings.Trim(number, "0123456789") == "" {
		return number
	}
	return ""
}
