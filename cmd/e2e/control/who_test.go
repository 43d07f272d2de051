package control

import (
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/emit"
)

func TestWorktreesAreToldApartAndRenamed(t *testing.T) {
	t.Parallel()
	home := termtest.NewHome(t)
	git := func(args ...string) {
		expect(t, home.Run(append([]string{termtest.Need(t, "git"), "-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...), 0)
	}
	git("init", "-b", "main", "api")
	git("-C", "api", "commit", "--allow-empty", "-m", "first")
	git("-C", "api", "worktree", "add", "-b", "fix/login", "../other")
	start := func(folder string) *termtest.Terminal {
		term := home.Start("sh", "-c", `cd "$1" && exec aw wrap "$2"`, "sh", folder, termtest.Root()+"/cmd/e2e/control/testdata/agent.sh")
		term.WaitForVar("aw_state", "idle")
		return term
	}
	first, second := start("api"), start("other")
	second.Type("mend the form\r")
	waitForInfo(t, second, func(i emit.Info) bool {
		return i.Project == "api" && i.Branch == "fix/login" && i.Title == "mend the form"
	})
	for name, want := range map[string]string{"main": "agent.sh", "fix/login": "agent.sh-2", "api:fix/login": "agent.sh-2"} {
		if got := decode[listed](t, home.Run("aw", "get", name, "--json")); got.Name != want {
			t.Errorf("%s is %+v", name, got)
		}
	}

	episode := first.Info().Episode
	expect(t, home.Run("aw", "rename", "main", "AGENT.SH-2"), 1, "has the name")
	expect(t, home.Run("aw", "rename", "main", "42"), 1, "process id")
	expect(t, home.Run("aw", "rename", "main", "billing"), 0)
	waitForInfo(t, first, func(i emit.Info) bool { return i.Name == "billing" && i.Episode == episode })
	start("other")
	waitForNames(t, home, "agent.sh", "agent.sh-2", "billing")
	expect(t, home.Run("aw", "get", "fix/login"), 1, "agent.sh-2", "on api:fix/login")

	git("-C", "api", "switch", "-c", "next")
	first.Type("\r")
	waitForInfo(t, first, func(i emit.Info) bool { return i.Branch == "next" })
}
