package setup_test

import "testing"

const (
	kittyConf  = ".config/kitty/kitty.conf"
	wezTermLua = ".wezterm.lua"
)

func TestInstallAndDoctorNameWhatHidesTheGlyphs(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		target, want string
		files        map[string]string
	}{
		{"kitty", "tab_bar_style hidden", map[string]string{kittyConf: "\ufefftab_bar_style   hidden\r\n"}},
		{"kitty", "tab_bar_style hidden", map[string]string{kittyConf: "include look.conf\n", ".config/kitty/look.conf": "tab_bar_style hidden"}},
		{"kitty", "--show-lone-tab", map[string]string{kittyConf: "# tab_bar_min_tabs 1\n"}},
		{"kitty", "", map[string]string{kittyConf: "tab_bar_style hidden\ntab_bar_style slant\ntab_bar_min_tabs 1\n"}},
		{"wezterm", "enable_tab_bar = false", map[string]string{wezTermLua: "local c = {}\nc.enable_tab_bar = false\nreturn c\n"}},
		{"wezterm", "show_tabs_in_tab_bar = false", map[string]string{
			wezTermLua: "return require 'look'", ".config/wezterm/look.lua": "return { show_tabs_in_tab_bar = false }",
		}},
		{"wezterm", "hide_tab_bar_if_only_one_tab", map[string]string{wezTermLua: "return { hide_tab_bar_if_only_one_tab = true }"}},
		{"wezterm", "", map[string]string{wezTermLua: "-- enable_tab_bar = false\nreturn { enable_tab_bar = true }"}},
		{"wezterm", "may show twice", map[string]string{wezTermLua: `local wezterm = require 'wezterm'
			wezterm.on('format-tab-title', function(tab) return wezterm.mux.get_pane(tab.active_pane.pane_id):get_user_vars().running end)
			return {}`}},
		{"tmux", "status off", map[string]string{".tmux.conf": "set-option -g status off\n"}},
		{"tmux", "status off", map[string]string{".tmux.conf": "bind b {\n  next\n}\nset -g mouse on; set -g status 'off' # no bar\r\n"}},
		{"tmux", "status off", map[string]string{".tmux.conf": `source -q "$HOME/.tmux/*.conf"`, ".tmux/look.conf": "source-file ~/.tmux.conf\nset -g status off"}},
		{"tmux", "", map[string]string{".tmux.conf": "bind b set status off\n"}},
		{"tmux", "", map[string]string{".tmux.conf": "bind b {\n  set -g status off\n}\nbind c \\\n  next \\; set -g status off\n# a; set -g status off\n"}},
		{"kitty", "tab_bar_style hidden", map[string]string{kittyConf: "tab_bar_style\n  \\ hidden\n"}},
		{"tmux", "", map[string]string{".tmux.conf": "set -g status off\n", configFile: "tabs.enabled = false"}},
	} {
		home := bareHome(t)
		for file, text := range c.files {
			home.Write(file, text)
		}
		for _, out := range []string{aw(t, home, 0, "install --yes "+c.target), aw(t, home, 0, "doctor")} {
			wantAll(t, out, c.want)
			if c.want == "" {
				wantNone(t, out, "hides", "twice")
			}
		}
	}
}

func TestAHiddenBarFailsInItsOwnTerminal(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	home.Write(kittyConf, "tab_bar_style hidden\n")
	aw(t, home, 0, "install --yes kitty")
	home.Env = append(home.Env, "TERM=xterm-kitty", "KITTY_WINDOW_ID=1")
	wantAll(t, faults(t, home), "tab_bar_style hidden", "tabs.enabled = false")
}

func TestTheLoneTabCanBeShownAndHiddenAgain(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	install := home.Start("aw", "install", "kitty")
	for _, question := range []string{"Make these changes?", "in a window with one tab?"} {
		install.WaitFor(question)
		install.Type("y\n")
	}
	install.Wait()
	wantNone(t, aw(t, home, 0, "install --yes kitty")+aw(t, home, 0, "doctor"), "one tab")
	wantAll(t, home.Read(kittyConf), "\ntab_bar_min_tabs 1\n")
	aw(t, home, 0, "install --yes --no-show-lone-tab kitty")
	wantNone(t, home.Read(kittyConf), "tab_bar_min_tabs")
}
