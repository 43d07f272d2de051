package setup_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestUninstallGivesBackTheBytes(t *testing.T) {
	t.Parallel()
	crlf := func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }
	for name, save := range map[string]func(string) string{
		"clean":            asIs,
		"CRLF":             crlf,
		"BOM":              func(text string) string { return "\ufeff" + text },
		"no final newline": strings.TrimSpace,
		"blank lines":      func(text string) string { return "\n" + text + "\n\n" },
		"empty":            func(string) string { return "" },
	} {
		t.Run(name, func(t *testing.T) {
			home := homeWithDotfiles(t, save)
			before := snapshot(t, home)
			installAll(t, home)
			installed := snapshot(t, home)
			for file := range dotfiles {
				text := home.Read(file)
				if installed[file] == before[file] && name != "empty" {
					t.Errorf("%s is unchanged", file)
				}
				if name == "CRLF" && strings.Count(text, "\n") != strings.Count(text, "\r\n") {
					t.Errorf("%s has mixed line endings: %q", file, text)
				}
				wantNone(t, text, home.Dir, os.TempDir()+"/")
			}
			wantNone(t, installAll(t, home), "Wrote")
			wantSame(t, snapshot(t, home), installed)
			aw(t, home, 0, "uninstall --yes")
			wantSame(t, snapshot(t, home), before)
			wantAll(t, aw(t, home, 0, "uninstall"), "Nothing to uninstall")
		})
	}
}

func TestUninstallRemovesWhatWasCreated(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	check(t, os.MkdirAll(home.Path(".pi/agent"), 0o700))
	before := snapshot(t, home)
	installAll(t, home)
	for _, target := range allTargets {
		aw(t, home, 0, "uninstall --yes "+target)
	}
	wantSame(t, snapshot(t, home), before)
}

func TestLaterEditsSurviveUninstall(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	aw(t, home, 0, "install --yes --mute-agents zsh fish claude")
	edits := map[string]func(string) string{
		".zshrc":                   func(text string) string { return "# top\n" + text + "alias l=ls\n" },
		".config/fish/config.fish": func(text string) string { return strings.Replace(text, "\n\n", "\n", 1) },
		claudeSettings:             func(text string) string { return strings.Replace(text, `"dark",`, `"light", "model": "opus",`, 1) },
	}
	for file, edit := range edits {
		home.Write(file, edit(home.Read(file)))
	}
	aw(t, home, 0, "install --yes --wrap-agents zsh")
	aw(t, home, 0, "uninstall --yes")
	for file, edit := range edits {
		if got, want := home.Read(file), edit(dotfiles[file]); got != want {
			t.Errorf("%s is %q; want %q", file, got, want)
		}
	}
}

func TestUninstallWorksOnAnotherMachine(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, strings.TrimSpace)
	aw(t, home, 0, "install --yes wezterm kitty tmux fish zsh bash gemini")
	check(t, os.RemoveAll(home.Path(".local")))
	aw(t, home, 0, "uninstall --yes")
	for file, text := range dotfiles {
		if got := home.Read(file); got != strings.TrimSpace(text) {
			t.Errorf("%s is %q", file, got)
		}
	}
}

func TestTheBackupIsPrivateAndExact(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	wantAll(t, aw(t, home, 0, "install --yes zsh"), "backup: ~/.local/state/aw/backups/zshrc.")
	backups, _ := filepath.Glob(home.Path(".local/state/aw/backups/*"))
	if len(backups) != 1 {
		t.Fatalf("backups: %q", backups)
	}
	text, _ := os.ReadFile(backups[0])
	if info, _ := os.Stat(backups[0]); string(text) != dotfiles[".zshrc"] || info.Mode() != 0o600 {
		t.Errorf("the backup holds %q with mode %v", text, info.Mode())
	}
}

func TestNothingChangesWithoutABackup(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	home.Env = append(home.Env, "XDG_STATE_HOME="+home.Write("a-file", ""))
	before := snapshot(t, home)
	wantAll(t, aw(t, home, 1, "install --yes zsh"), "XDG_STATE_HOME")
	wantSame(t, snapshot(t, home), before)
}

func TestLinksAndModesAreKept(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	check(t, os.Chmod(home.Write("dot files/zsh/rc", "# mine\n"), 0o660))
	home.Write("dot files/kitty/kitty.conf", "font_size 9\n")
	check(t, os.Mkdir(home.Path(".config"), 0o755))
	for link, target := range map[string]string{
		".zshrc": "hop", "hop": home.Path("dot files/zsh/rc"), ".bashrc": "dot files/bash/not-yet",
		".config/kitty": "../dot files/kitty", ".tmux.conf": ".config/kitty/../tmux.conf", ".claude": "dot files/claude",
	} {
		check(t, os.Symlink(target, home.Path(link)))
	}
	before := snapshot(t, home)
	aw(t, home, 0, "install --yes zsh bash kitty tmux claude")
	installed := snapshot(t, home)
	wantAll(t, installed["dot files/zsh/rc"], "-rw-rw----", "aw gen zsh")
	wantAll(t, installed["dot files/bash/not-yet"], "aw gen bash")
	wantAll(t, installed["dot files/kitty/kitty.conf"], "aw.conf")
	wantAll(t, installed["dot files/tmux.conf"], "aw gen tmux")
	wantAll(t, installed["dot files/claude/settings.json"], "aw hook claude")
	aw(t, home, 0, "uninstall --yes")
	wantSame(t, snapshot(t, home), before)
}

func TestTheOwnerIsKept(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	owner := os.Getuid()
	if owner == 0 {
		owner = 4242
		check(t, os.Chown(home.Dir, owner, owner))
		check(t, os.Chown(home.Path(".zshrc"), owner, owner))
	}
	aw(t, home, 0, "install --yes zsh pi")
	for _, file := range []string{".zshrc", ".pi", ".pi/agent/extensions/aw.js", ".local/state/aw/install.json"} {
		info, err := os.Stat(home.Path(file))
		check(t, err)
		if got := int(info.Sys().(*syscall.Stat_t).Uid); got != owner {
			t.Errorf("%s belongs to %d; want %d", file, got, owner)
		}
	}
}

func TestAFileThatMustNotBeReplacedGetsInstructions(t *testing.T) {
	t.Parallel()
	for reason, protect := range map[string]func(path string) error{
		"it is read-only":         func(path string) error { return os.Chmod(path, 0o444) },
		"its folder is read-only": func(path string) error { return os.Chmod(filepath.Dir(path), 0o555) },
		"hard links":              func(path string) error { return os.Link(path, path+".twin") },
	} {
		const file = ".config/fish/config.fish"
		home := homeWithDotfiles(t, asIs)
		t.Cleanup(func() { _ = os.Chmod(filepath.Dir(home.Path(file)), 0o755) })
		check(t, protect(home.Path(file)))
		out := aw(t, home, 1, "install --yes fish zsh")
		wantAll(t, out, reason, "\n# >>> aw fish >>>\nif status is-interactive", "not finished: fish")
		wantAll(t, home.Read(".zshrc"), "aw gen zsh")
		if home.Read(file) != dotfiles[file] {
			t.Errorf("%s, but it was changed", reason)
		}
	}
}

func TestAFileThatCannotBeUnderstoodIsLeftAlone(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ target, file, text, want string }{
		{"claude", claudeSettings, "{\n  \"a\": 1\n  \"b\": 2\n}", "line 3"},
		{"claude", claudeSettings, `{"hooks": []}`, `"hooks" is not an object`},
		{"gemini", geminiSettings, `{"hooks": {"AfterAgent": {}}}`, `"hooks.AfterAgent" is not a list`},
		{"gemini", geminiSettings, "\xff\xfe{\x00}\x00", "UTF-16"},
		{"zsh", ".zshrc", "# >>> aw zsh >>>\nmine\n", "line 1"},
		{"zsh", ".zshrc/in-a-folder", "", "not a text file"},
		{"bash", ".bashrc", strings.Repeat("#\n", 3<<20), "limit of 4 MiB"},
		{"wezterm", ".wezterm.lua", "return {", "not valid Lua"},
		{"kitty", ".config/kitty/aw.conf", "font_size 9\n", "rename it"},
		{"pi", ".pi/agent/extensions/aw.js", "export default () => {};\n", "rename it"},
	} {
		home := bareHome(t)
		home.Write(c.file, c.text)
		before := snapshot(t, home)
		wantAll(t, aw(t, home, 1, "install --yes "+c.target), c.want)
		home.Run("aw", "uninstall", "--yes")
		wantSame(t, snapshot(t, home), before)
	}
}

func TestVariablesMoveTheFiles(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	for variable, dir := range map[string]string{
		"XDG_CONFIG_HOME": "xdg", "ZDOTDIR": "z", "KITTY_CONFIG_DIRECTORY": "k",
		"CLAUDE_CONFIG_DIR": "c", "GEMINI_CLI_HOME": "g", "PI_CODING_AGENT_DIR": "p",
	} {
		home.Env = append(home.Env, variable+"="+home.Path(dir))
	}
	home.Write("xdg/wezterm/wezterm.lua", "return {}\n")
	home.Write("xdg/tmux/tmux.conf", "")
	installAll(t, home)
	for _, file := range strings.Fields(`xdg/wezterm/wezterm.lua xdg/tmux/tmux.conf xdg/fish/config.fish xdg/opencode/plugins/aw.js
		z/.zshrc k/kitty.conf c/settings.json g/.gemini/settings.json p/extensions/aw.js`) {
		wantAll(t, home.Read(file), "aw")
	}
	if hider := home.Read(".wezterm.lua") + home.Read(".tmux.conf"); hider != "" {
		t.Errorf("a second config was made: %q", hider)
	}
}

func TestAKittyConfigInXDGConfigDirsIsNotHidden(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	home.Env = append(home.Env, "XDG_CONFIG_DIRS=/nowhere:"+home.Path("shared"))
	home.Write("shared/kitty/kitty.conf", "font_size 9\n")
	aw(t, home, 0, "install --yes kitty")
	wantAll(t, home.Read("shared/kitty/kitty.conf"), "aw.conf")
	wantNone(t, home.Read(".config/kitty/kitty.conf"), "aw.conf")
}

func TestDoctorSaysThatItHasOnlyReadTheFileOfAShellOrAnAgent(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	aw(t, home, 0, "install --yes zsh gemini")
	wantAll(t, home.Run("aw", "doctor").Stdout, ".zshrc; only the file was checked", "settings.json; only the file was checked")
}

func TestASetUpByHandIsNeitherDoubledNorRemoved(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	home.Write(".zshrc", `eval "$(aw gen zsh)"`+"\n")
	home.Write(".config/kitty/kitty.conf", "watcher aw.py\n")
	home.Write(".config/kitty/aw.py", aw(t, home, 0, "gen kitty"))
	before := snapshot(t, home)
	aw(t, home, 0, "install --yes zsh kitty")
	wantSame(t, snapshot(t, home), before)
	aw(t, home, 0, "uninstall --yes")
	wantSame(t, snapshot(t, home), before)
}
