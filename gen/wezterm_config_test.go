package gen

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func noEnv(string) string { return "" }

// wezTermConfigs has each sample config as editors save it.
func wezTermConfigs(t testing.TB) []string {
	files, _ := filepath.Glob("../testdata/wezterm/*/*.lua")
	if len(files) == 0 {
		t.Fatal("no sample configs")
	}
	configs := []string{"\n", "-- later", "{ font_size = 9 }", "return {}\r", byteOrderMark}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		text := string(data)
		configs = append(configs, text, strings.TrimSpace(text), text+"\n\n", byteOrderMark+strings.ReplaceAll(text, "\n", "\r\n"))
	}
	return configs
}

func FuzzWezTermConfigRoundTrip(f *testing.F) {
	for _, config := range wezTermConfigs(f) {
		f.Add(config)
	}
	home := f.TempDir()
	f.Fuzz(func(t *testing.T, config string) {
		if _, err := parseWezTermConfig(config); err != nil || strings.Contains(config, " aw ") && strings.ContainsAny(config, "<>") {
			return
		}
		text, _, _ := WezTermAppend(config, home, noEnv)
		if again, _, err := WezTermAppend(config+text, home, noEnv); text != "" && (again != "" || err != nil) {
			t.Fatalf("appending twice gives %q, %v", again, err)
		}
		installed, err := WezTermInstall(config + text)
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := WezTermInstall(installed); again != installed {
			t.Fatalf("installing twice gives %q after %q", again, installed)
		}
		if more, _, err := WezTermAppend(installed, home, noEnv); more != "" || err != nil {
			t.Fatalf("appending after installing gives %q, %v", more, err)
		}
		for _, changed := range []string{config, config + text, installed} {
			if _, err := parseWezTermConfig(changed); err != nil {
				t.Fatalf("%q: %v", changed, err)
			}
			if back, err := WezTermUninstall(changed); back != config {
				t.Fatalf("uninstalling %q gives %q, %v", changed, back, err)
			}
		}
	})
}

func TestWezTermInstallKeepsTheFilesForm(t *testing.T) {
	installed, _ := WezTermInstall(byteOrderMark + "local c = {}\r\nreturn c\r\n")
	if !strings.HasPrefix(installed, byteOrderMark+luaBlockOpen) || strings.Count(installed, "\n") != strings.Count(installed, "\r\n") {
		t.Errorf("got %q", installed)
	}
}

func TestWezTermUninstallKeepsLaterEdits(t *testing.T) {
	fresh, _ := WezTermInstall("")
	if back, _ := WezTermUninstall(fresh); back != "" {
		t.Errorf("a new config leaves %q", back)
	}
	edited := strings.Replace(fresh, "return config", "config.broken = (\nreturn config", 1) + "-- vim: ft=lua\n"
	back, err := WezTermUninstall(edited)
	if err != nil || strings.Contains(back, "own_config") || !strings.HasSuffix(back, "config.broken = (\nreturn config\n\n-- vim: ft=lua\n") {
		t.Errorf("got %q, %v", back, err)
	}
}

func TestWezTermInstallNamesWhatIsWrong(t *testing.T) {
	for config, want := range map[string]string{
		"\xff\xfer\x00":                      "UTF-8",
		"local c = {}\nreturn c\nc.x = 1":    "line 3",
		luaBlockOpen + "\nreturn {}\n":       "do not pair up",
		"return {}\n" + luaBlockClose + "\n": "do not pair up",
	} {
		if _, err := WezTermInstall(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v; want %s", config, err, want)
		}
	}
}

func TestWezTermAppendMindsTabBarPlugins(t *testing.T) {
	for plugin, refused := range map[string]bool{"tabline.wez": true, "bar.wezterm": true, "smart-splits.nvim": false} {
		config := "require('wezterm').plugin.require 'https://example.com/tabitha/" + plugin + "'\nreturn {}"
		if _, _, err := WezTermAppend(config, t.TempDir(), noEnv); (err != nil) != refused {
			t.Errorf("%s: %v", plugin, err)
		}
	}
}

func TestWezTermConfigFilesFollowWezTermsOrder(t *testing.T) {
	env := map[string]string{"WEZTERM_CONFIG_FILE": "/own.lua", "XDG_CONFIG_HOME": "/x", "XDG_CONFIG_DIRS": "/a:/b"}
	got := WezTermConfigFiles("/h", func(name string) string { return env[name] })
	if want := []string{"/own.lua", "/h/.wezterm.lua", "/x/wezterm/wezterm.lua", "/a/wezterm/wezterm.lua", "/b/wezterm/wezterm.lua"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
