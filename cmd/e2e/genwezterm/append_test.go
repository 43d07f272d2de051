// Package genwezterm tests what `aw gen wezterm` does to config files. It needs no WezTerm.
package genwezterm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
	"aw/gen"
)

func TestMain(m *testing.M) { termtest.Main(m) }

const (
	dotfile    = ".wezterm.lua"
	xdgFile    = ".config/wezterm/wezterm.lua"
	moduleFile = ".local/share/aw/wezterm.lua"
	appendLine = "aw gen wezterm >> ~/.wezterm.lua"
)

func newHome(t *testing.T) *termtest.Home {
	t.Parallel()
	home := termtest.NewHome(t)
	home.WriteWezTermModules()
	return home
}

func shell(t *testing.T, home *termtest.Home, line string, code int) termtest.Result {
	t.Helper()
	result := home.Run("sh", "-c", line)
	if result.Code != code {
		t.Fatalf("%s: %+v", line, result)
	}
	return result
}

// wantLoaded loads ~/.wezterm.lua twice: with a spy for the module, and as on a machine without aw.
func wantLoaded(t *testing.T, home *termtest.Home, settings, calls string) {
	t.Helper()
	lua := termtest.Need(t, "lua5.4")
	loader, _ := filepath.Abs("testdata/load.lua")
	spy, _ := os.ReadFile("testdata/spy.lua")
	home.Write(moduleFile, string(spy))
	for _, want := range []string{settings + " " + calls, settings + " nil"} {
		if got := home.Run(lua, loader, dotfile); got.Stdout != want || got.Stderr != "" {
			t.Errorf("got %+v; want %q from\n%s", got, want, home.Read(dotfile))
		}
		os.Remove(home.Path(moduleFile))
	}
	if strings.Contains(home.Read(dotfile), home.Dir) {
		t.Error("the config names the home folder")
	}
}

func TestAppendsOnceToUsualConfigs(t *testing.T) {
	for name, config := range termtest.WezTermConfigs(t, "append") {
		for form, saved := range map[string]string{
			"lf": config, "unended": strings.TrimSpace(config), "windows": "\uFEFF" + strings.ReplaceAll(config, "\n", "\r\n"),
		} {
			t.Run(name+"/"+form, func(t *testing.T) {
				home := newHome(t)
				home.Write(dotfile, saved)
				shell(t, home, appendLine, 0)
				once := home.Read(dotfile)
				home.Write(moduleFile, "stale")
				shell(t, home, appendLine, 0)
				if !strings.HasPrefix(once, saved) || home.Read(dotfile) != once {
					t.Errorf("first %q, then %q", once, home.Read(dotfile))
				}
				if home.Read(moduleFile) != home.Run("aw", "gen", "wezterm").Stdout {
					t.Error("the second run left the module stale")
				}
				wantLoaded(t, home, "113 own-key", "apply")
			})
		}
	}
}

func TestRefusesWhatOnlyInstallCanDo(t *testing.T) {
	for name, config := range termtest.WezTermConfigs(t, "install") {
		t.Run(name, func(t *testing.T) {
			home := newHome(t)
			home.Write(dotfile, config)
			result := shell(t, home, appendLine, 1)
			shell(t, home, appendLine+" 2>&1", 1)
			if !strings.Contains(result.Stderr, "aw install wezterm") || home.Read(dotfile) != config {
				t.Errorf("said %q and left %q", result.Stderr, home.Read(dotfile))
			}
			installed, err := gen.WezTermInstall(config)
			if err != nil {
				t.Fatal(err)
			}
			home.Write(dotfile, installed)
			shell(t, home, appendLine, 0)
			wantLoaded(t, home, "113 own-key", "capture,apply")
		})
	}
}

func TestLoadsTheXDGConfigThatItHides(t *testing.T) {
	for _, folder := range []string{"append", "install"} {
		for name, config := range termtest.WezTermConfigs(t, folder) {
			t.Run(name, func(t *testing.T) {
				home := newHome(t)
				home.Write(xdgFile, "\uFEFF"+config)
				if result := shell(t, home, appendLine, 0); !strings.Contains(result.Stderr, xdgFile) {
					t.Errorf("said %q", result.Stderr)
				}
				wantLoaded(t, home, "113 own-key", "capture,apply")
			})
		}
	}
}

func TestXDGConfigKeepsItsFolder(t *testing.T) {
	home := newHome(t)
	home.Env = append(home.Env, "XDG_CONFIG_HOME="+home.Path("elsewhere"))
	home.Write("elsewhere/wezterm/wezterm.lua", "return { font_dirs = { 'fonts', require('wezterm').config_dir } }")
	shell(t, home, appendLine, 0)
	os.Remove(home.Path(moduleFile))
	loader, _ := filepath.Abs("testdata/load.lua")
	dir := home.Path("elsewhere/wezterm")
	if got := home.Run(termtest.Need(t, "lua5.4"), loader, dotfile); got.Stdout != "nil nil nil"+dir+"/fonts"+dir {
		t.Errorf("got %+v", got)
	}
}

func TestWritesAConfigWhereThereIsNone(t *testing.T) {
	for name, line := range map[string]string{
		"append":    appendLine,
		"twice":     appendLine + "; " + appendLine,
		"overwrite": "aw gen wezterm > ~/.wezterm.lua",
		"stderr":    appendLine + " 2>&1",
		"comments":  "printf -- '-- later' > ~/.wezterm.lua; " + appendLine,
		"symlink":   "ln -s dotfiles-wezterm ~/.wezterm.lua; " + appendLine,
		"bad toml":  "mkdir ~/.config/aw; echo '[tabs' > ~/.config/aw/config.toml; " + appendLine,
	} {
		t.Run(name, func(t *testing.T) {
			home := newHome(t)
			shell(t, home, line, 0)
			wantLoaded(t, home, "nil nil", "capture,apply")
		})
	}
}

func TestXDGConfigSurvivesAnUnwritableModule(t *testing.T) {
	home := newHome(t)
	home.Write(xdgFile, "require 'settings'")
	home.Write(".local", "not a folder")
	shell(t, home, appendLine, 1)
	os.Remove(home.Path(".local"))
	wantLoaded(t, home, "113 own-key", "capture,apply")
}

func TestAppendsToAConfigKeptElsewhere(t *testing.T) {
	home := newHome(t)
	home.Write("dotfiles/term.lua", "require 'settings'")
	shell(t, home, "aw gen wezterm >> dotfiles/term.lua && cp dotfiles/term.lua .wezterm.lua", 0)
	wantLoaded(t, home, "113 own-key", "apply")
}

func TestSaysWhenAnotherConfigIsReadInstead(t *testing.T) {
	home := newHome(t)
	home.Write(dotfile, "return {}")
	home.Write(xdgFile, "return {}")
	if said := shell(t, home, "aw gen wezterm >> "+xdgFile, 0).Stderr; !strings.Contains(said, "reads "+home.Path(dotfile)) {
		t.Errorf("said %q", said)
	}
}

func TestPipesAndOtherFilesGetTheModule(t *testing.T) {
	home := newHome(t)
	module := shell(t, home, "aw gen wezterm | cat", 0).Stdout
	if !strings.Contains(module, "function M.apply(") {
		t.Fatalf("a pipe got %.200q", module)
	}
	for _, line := range []string{
		"aw gen wezterm > wezterm.lua; cat wezterm.lua",
		"aw gen wezterm >> .config/wezterm/aw.lua; cat .config/wezterm/aw.lua",
	} {
		if got := shell(t, home, line, 0); got.Stdout != module || got.Stderr != "" {
			t.Errorf("%s: %.200q, %q", line, got.Stdout, got.Stderr)
		}
	}
	if home.Read(moduleFile) != "" {
		t.Error("printing wrote a file")
	}
}
