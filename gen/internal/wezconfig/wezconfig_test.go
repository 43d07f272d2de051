package wezconfig

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func noEnv(string) string { return "" }

// wezTermConfigs has each sample config as editors save it.
func wezTermConfigs(t testing.TB) []string {
	files, _ := filepath.Glob("../../../testdata/wezterm/*/*.lua")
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
		if _, err := parse(config); err != nil || strings.Contains(config, " aw ") && strings.ContainsAny(config, "<>") {
			return
		}
		text, _, _ := (User{home, noEnv}).Append(config)
		if again, _, err := (User{home, noEnv}).Append(config + text); text != "" && (again != "" || err != nil) {
			t.Fatalf("appending twice gives %q, %v", again, err)
		}
		installed, err := Install(config + text)
		if err != nil {
			t.Fatal(err)
		}
		if again, _ := Install(installed); again != installed {
			t.Fatalf("installing twice gives %q after %q", again, installed)
		}
		if more, _, err := (User{home, noEnv}).Append(installed); more != "" || err != nil {
			t.Fatalf("appending after installing gives %q, %v", more, err)
		}
		for _, changed := range []string{config, config + text, installed} {
			if _, err := parse(changed); err != nil {
				t.Fatalf("%q: %v", changed, err)
			}
			if back, err := Uninstall(changed); back != config {
				t.Fatalf("uninstalling %q gives %q, %v", changed, back, err)
			}
		}
	})
}

func TestInstallKeepsTheFilesForm(t *testing.T) {
	installed, _ := Install(byteOrderMark + "local c = {}\r\nreturn c\r\n")
	if !strings.HasPrefix(installed, byteOrderMark+blockOpen) || strings.Count(installed, "\n") != strings.Count(installed, "\r\n") {
		t.Errorf("got %q", installed)
	}
}

func TestUninstallKeepsLaterEdits(t *testing.T) {
	fresh, _ := Install("")
	if back, _ := Uninstall(fresh); back != "" {
		t.Errorf("a new config leaves %q", back)
	}
	edited := strings.Replace(fresh, "return config", "config.broken = (\nreturn config", 1) + "-- vim: ft=lua\n"
	back, err := Uninstall(edited)
	if err != nil || strings.Contains(back, "own_config") || !strings.HasSuffix(back, "config.broken = (\nreturn config\n-- vim: ft=lua\n") {
		t.Errorf("got %q, %v", back, err)
	}
}

func TestInstallNamesWhatIsWrong(t *testing.T) {
	for config, want := range map[string]string{
		"\xff\xfer\x00":                   "UTF-8",
		"local c = {}\nreturn c\nc.x = 1": "line 3",
		blockOpen + "\nreturn {}\n":       "do not pair up",
		"return {}\n" + blockClose + "\n": "do not pair up",
	} {
		if _, err := Install(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v; want %s", config, err, want)
		}
	}
}

func TestAppendMindsTabBarPlugins(t *testing.T) {
	for plugin, refused := range map[string]bool{"tabline.wez": true, "bar.wezterm": true, "smart-splits.nvim": false} {
		config := "require('wezterm').plugin.require 'https://example.com/tabitha/" + plugin + "'\nreturn {}"
		if _, _, err := (User{t.TempDir(), noEnv}).Append(config); (err != nil) != refused {
			t.Errorf("%s: %v", plugin, err)
		}
	}
}

func TestConfigFilesFollowWezTermsOrder(t *testing.T) {
	env := map[string]string{"WEZTERM_CONFIG_FILE": "/own.lua", "XDG_CONFIG_HOME": "/x", "XDG_CONFIG_DIRS": "/a:/b"}
	got := User{"/h", func(name string) string { return env[name] }}.ConfigFiles()
	if want := []string{"/own.lua", "/h/.wezterm.lua", "/x/wezterm/wezterm.lua", "/a/wezterm/wezterm.lua", "/b/wezterm/wezterm.lua"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestASyntaxErrorHasTheLineOfTheSavedFile(t *testing.T) {
	installed, _ := Install("local c = {}\nc.size = 1\nreturn c\n")
	broken := strings.Replace(installed, "c.size = 1", "c.size = = 1", 1)
	above, _, _ := strings.Cut(broken, "c.size")
	want := fmt.Sprintf("line %d:", 1+strings.Count(above, "\n"))
	if _, err := Install(broken); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v; want %s", err, want)
	}
}

func TestLinesAboveTheHeaderStayAsTheyAre(t *testing.T) {
	installed, _ := Install("return {}\n")
	if back, err := Uninstall("-- top\n\n" + installed); back != "-- top\n\nreturn {}\n" {
		t.Errorf("got %q, %v", back, err)
	}
}

func TestReadBar(t *testing.T) {
	user := User{t.TempDir(), noEnv}
	modules := filepath.Join(user.Home, ".config", "wezterm")
	if err := os.MkdirAll(modules, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(modules, "look.lua"), []byte("return function(c) c.enable_tab_bar = false end"), 0o644); err != nil {
		t.Fatal(err)
	}
	for config, hidden := range map[string]bool{
		"return { enable_tab_bar = false }":                        true,
		"c['enable_tab_bar']\r\n=false":                            true,
		"require('look')(c)":                                       true,
		"require('look')(c) c.enable_tab_bar = true":               false,
		"--[[\nc.enable_tab_bar = false\n]]":                       false,
		"c.enable_tab_bar = false or wide":                         false,
		"function zen() overrides.enable_tab_bar = false end":      false,
		"w.on('zen', function() f() o.enable_tab_bar = false end)": false,
		"w.on('zen', f()) c.enable_tab_bar = false":                true,
	} {
		if shown, isSet := user.ReadBar(config).Switches["enable_tab_bar"]; (isSet && !shown) != hidden {
			t.Errorf("%q: hidden should be %v", config, hidden)
		}
	}
	for code, draws := range map[string]bool{
		"x = pane:get_user_vars()['running']": true,
		"x = pane.user_vars.attention":        false,
		"x = pane:get_user_vars().IS_NVIM":    false,
	} {
		config := "wezterm.on('format-tab-title', function() " + code + " end)"
		if user.ReadBar(config).DrawsStates != draws {
			t.Errorf("%q: DrawsStates should be %v", config, draws)
		}
	}
}
