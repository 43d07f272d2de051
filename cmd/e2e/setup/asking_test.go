package setup_test

import (
	"os"
	"strings"
	"testing"
)

func TestNothingChangesWithoutConsent(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	before := snapshot(t, home)
	wantAll(t, aw(t, home, 0, "install --dry-run --yes"), "~/.zshrc", "aw gen zsh", `"command": "aw hook claude`, "Dry run")
	wantAll(t, aw(t, home, 1, "install"), "~/.zshrc", "add --yes")
	for _, answer := range []string{"n\n", "\n", "\x04", "\x03", "maybe\nno\n"} {
		install := home.Start("aw", "install")
		install.WaitFor("[y/N]")
		install.Type(answer)
		install.Wait()
	}
	wantSame(t, snapshot(t, home), before)
	if _, err := os.Stat(home.Path(".local")); err == nil {
		t.Error("a state folder was made")
	}
	installAll(t, home)
	installed := snapshot(t, home)
	wantAll(t, aw(t, home, 0, "uninstall --dry-run"), "- # >>> aw zsh >>>")
	wantAll(t, aw(t, home, 1, "uninstall"), "add --yes")
	wantSame(t, snapshot(t, home), installed)
}

func TestThePreviewShowsNoLineOfTheUsers(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	home.Write(".zshrc", "export TOKEN=secret")
	wantNone(t, aw(t, home, 0, "install --dry-run zsh"), "secret")
}

func TestWithNoTargetWhatIsFoundIsSetUp(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	wantAll(t, aw(t, home, 1, "install --yes"), "name a target")
	fakeProgram(home, "fish", "4.0")
	home.Write(".config/kitty/kitty.conf", "")
	out := aw(t, home, 0, "install --yes")
	wantAll(t, out, "config.fish", "kitty.conf")
	wantNone(t, out, "zsh", "wezterm", "tmux.conf", "settings.json")
}

func TestABadTargetChangesNothing(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	wantAll(t, aw(t, home, 2, "install --yes zsh kity"), `"kity" is not a target`, "kitty")
	wantAll(t, aw(t, home, 2, "install --yes codex"), "aw wrap codex")
	wantAll(t, aw(t, home, 0, "install --yes ZSH zsh"), "create ~/.zshrc")
}

func TestTheOffersAreAsked(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	install := home.Start("aw", "install", "zsh", "claude")
	for _, question := range []string{"Make these changes?", "under aw wrap in zsh?", "notifications of claude", "with a skill?"} {
		install.WaitFor(question)
		install.Type("y\n")
	}
	if !install.Wait().Success() {
		t.Fatal(install.Output())
	}
	wantAll(t, home.Read(".zshrc"), "aw gen zsh --wrap-agents")
	wantAll(t, home.Read(claudeSettings), "notifications_disabled")
	wantNone(t, aw(t, home, 0, "install zsh claude"), "change", "--wrap-agents", "--mute-agents", "--skill")

	aw(t, home, 0, "install --yes --no-wrap-agents --no-mute-agents zsh claude")
	wantNone(t, home.Read(".zshrc"), "--wrap-agents")
	wantAll(t, home.Read(claudeSettings), `"preferredNotifChannel": "kitty"`, "aw hook claude")
}

func TestYesOnlyNamesTheOffers(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	home.Write(geminiSettings, "{}")
	out := aw(t, home, 0, "install --yes zsh claude gemini opencode pi")
	wantAll(t, out, "aw install --wrap-agents zsh\n", "aw install --mute-agents claude opencode\n")
	wantNone(t, home.Read(".zshrc")+home.Read(claudeSettings), "--wrap-agents", "notifications_disabled")
}

func TestCodexIsMutedWithTheOthers(t *testing.T) {
	t.Parallel()
	const path, own = ".codex/config.toml", "model = 'a'\n"
	home := bareHome(t)
	home.Write(path, own)
	wantAll(t, aw(t, home, 0, "install --yes"), "aw install --mute-agents codex\n")
	for mute, undo := range map[string]string{"": "uninstall --yes", "codex": "install --yes --no-mute-agents codex"} {
		aw(t, home, 0, "install --yes --mute-agents "+mute)
		wantAll(t, home.Read(path), "[tui]\nnotifications = false\n")
		if aw(t, home, 0, undo); home.Read(path) != own {
			t.Errorf("after %s it is %q", undo, home.Read(path))
		}
	}
}

func TestAMuteOfTheUsersOwnOutlivesUninstall(t *testing.T) {
	t.Parallel()
	const muted = `{"preferredNotifChannel": "notifications_disabled"}`
	home := bareHome(t)
	home.Write(claudeSettings, muted)
	aw(t, home, 0, "install --yes --mute-agents claude")
	aw(t, home, 0, "uninstall --yes")
	if got := home.Read(claudeSettings); got != muted {
		t.Errorf("got %s", got)
	}
}

func TestInstallEndsWithTheKeysAndOneNextLine(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	home.Write(configFile, "[keys]\njump = 'Ctrl+Alt+J'\nunread = ''\n")
	_, end, _ := strings.Cut(installAll(t, home), "\nKeys:\n")
	want := `  ctrl+alt+j   goes to the agent that needs you most
  ctrl+alt+a   lists the agents, and lets you answer them

Next: Open a new fish, zsh or bash. Restart any running claude, gemini, opencode or pi. Check it all with: aw doctor
`
	if end != want {
		t.Errorf("it ends with:\n%s", end)
	}
}
