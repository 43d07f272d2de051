package setup_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

// faults runs aw doctor and returns its failed checks, a line each.
func faults(t *testing.T, home *termtest.Home) string {
	t.Helper()
	var report struct {
		OK     bool
		Checks []struct{ Name, Status, Detail, Cure string }
	}
	result := home.Run("aw", "doctor", "--json")
	check(t, json.Unmarshal([]byte(result.Stdout), &report))
	var failed string
	for _, c := range report.Checks {
		if (c.Cure == "") != (c.Status == "ok") {
			t.Errorf("a cure is wanted exactly for what is not ok: %+v", c)
		}
		if c.Status == "fail" {
			failed += c.Name + ": " + c.Detail + " -> " + c.Cure + "\n"
		}
	}
	if report.OK != (failed == "") || report.OK != (result.Code == 0) {
		t.Errorf("ok is %v and the exit code %d, with: %s", report.OK, result.Code, failed)
	}
	return failed
}

func healthyHome(t *testing.T) *termtest.Home {
	t.Helper()
	home := homeWithDotfiles(t, asIs)
	home.Env = append(home.Env, "TERM=xterm-kitty")
	fakeProgram(home, "kitty", "kitty 0.41.1 created by Kovid Goyal")
	fakeProgram(home, "claude", "2.1.77 (Claude Code)")
	installAll(t, home)
	if failed := faults(t, home); failed != "" {
		t.Fatal(failed)
	}
	return home
}

func TestDoctorsCureMendsTheGlue(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(*termtest.Home){
		"kitty: ~/.config/kitty/aw.py: it was written by another version": func(h *termtest.Home) { h.Write(configFile, "tabs.style = 'ascii'") },
		"kitty: no glue":                              func(h *termtest.Home) { h.Write(".config/kitty/kitty.conf", "") },
		"aw/wezterm.lua: it is missing":               func(h *termtest.Home) { _ = os.Remove(h.Path(".local/share/aw/wezterm.lua")) },
		"it has no hook for StopFailure":              func(h *termtest.Home) { fakeProgram(h, "claude", "2.1.78") },
		"PermissionRequest, which version 2.0.1 may":  func(h *termtest.Home) { fakeProgram(h, "claude", "2.0.1") },
		"settings.json: it has no hook for AfterTool": func(h *termtest.Home) { replaceIn(h, geminiSettings, "AfterTool", "AfterModel") },
		"zsh: ~/.zshrc: it is out of date":            func(h *termtest.Home) { replaceIn(h, ".zshrc", "command -v", "which") },
		"pi: ~/.pi/agent/extensions/aw.js":            func(h *termtest.Home) { replaceIn(h, ".pi/agent/extensions/aw.js", "agent_settled", "x") },
	} {
		home := healthyHome(t)
		spoil(home)
		failed := faults(t, home)
		wantAll(t, failed, want)
		for line := range strings.Lines(failed) {
			_, cure, _ := strings.Cut(line, "-> run: aw ")
			aw(t, home, 0, cure+" --yes")
		}
		if failed := faults(t, home); failed != "" {
			t.Errorf("after the cure for %q: %s", want, failed)
		}
	}
}

func replaceIn(home *termtest.Home, file, old, with string) {
	home.Write(file, strings.ReplaceAll(home.Read(file), old, with))
}

func TestDoctorNamesOtherFaults(t *testing.T) {
	t.Parallel()
	for want, spoil := range map[string]func(*termtest.Home){
		`config.toml:2: unknown key "tabs.styel"`: func(h *termtest.Home) { h.Write(configFile, "[tabs]\nstyel = 'dots'") },
		"rules/mine.toml:2":                       func(h *termtest.Home) { h.Write(".config/aw/rules/mine.toml", "\n[[rule") },
		"kitty 0.26.5 is too old":                 func(h *termtest.Home) { fakeProgram(h, "kitty", "kitty 0.26.5") },
		"aw: not on the PATH":                     func(h *termtest.Home) { h.Env = append(h.Env, "PATH="+h.Path("bin")) },
		`remove "disableAllHooks"`:                func(h *termtest.Home) { replaceIn(h, claudeSettings, `"theme": "dark"`, `"disableAllHooks": true`) },
		"not valid JSON":                          func(h *termtest.Home) { replaceIn(h, claudeSettings, `"dark"`, "") },
		"has no event agent_settled":              func(h *termtest.Home) { fakeProgram(h, "pi", "0.79.0") },
		"its server does not answer":              func(h *termtest.Home) { h.Env = append(h.Env, "TMUX="+h.Path("gone")+",1,0") },
		"version 3.2 is too old": func(h *termtest.Home) {
			fakeProgram(h, "tmux", "3.2a")
			h.Env = append(h.Env, "TMUX="+h.Path("fake")+",1,0")
		},
		"WezTerm 20220101 is too old": func(h *termtest.Home) {
			h.Env = append(h.Env, "TERM=xterm", "TERM_PROGRAM=WezTerm", "TERM_PROGRAM_VERSION=20220101-133340-7edc5b5a")
		},
	} {
		home := healthyHome(t)
		spoil(home)
		before := snapshot(t, home)
		wantAll(t, faults(t, home), want)
		wantSame(t, snapshot(t, home), before)
	}
}

func TestDoctorAsksTheTerminalAndSendsANotice(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	home.Env = append(home.Env, "SSH_CONNECTION=a 1 b 22")
	doctor := home.Start("aw", "doctor", "--notify")
	// The reply goes ahead of the query, so that a busy machine cannot make it late.
	doctor.Type("\x1bP>|kitty(0.44.0)\x1b\\\x1b[?62;c")
	doctor.WaitFor("\x1b[>q\x1b[c")
	doctor.WaitFor("test notice")
	wantAll(t, doctor.Output(), "kitty 0.44.0, over ssh")
	if !doctor.Wait().Success() || len(doctor.Sets("aw_notice_test")) != 1 {
		t.Errorf("got %q", doctor.Output())
	}
}

func TestDoctorOutlastsASilentTerminal(t *testing.T) {
	t.Parallel()
	doctor := bareHome(t).Start("aw", "doctor")
	doctor.WaitFor("a terminal that aw does not know [terminals.other]: aw wrap uses the title")
}

func TestDoctorTestsTheRealWrapper(t *testing.T) {
	t.Parallel()
	wantAll(t, aw(t, bareHome(t), 0, "doctor"), "ok    wrapper   aw wrap passed its self-test")
}

func TestDoctorClaimsNoTabInAnotherTerminal(t *testing.T) {
	t.Parallel()
	home := homeWithDotfiles(t, asIs)
	home.Env = append(home.Env, "TERM=foot")
	out := aw(t, home, 0, "doctor")
	wantAll(t, out, "foot [terminals.foot]: aw wrap uses the title", "its status line shows nothing\n")
	wantNone(t, out, "terminal's tab")
}

func TestALuaErrorHasTheLineThatTheEditorShows(t *testing.T) {
	t.Parallel()
	home := healthyHome(t)
	replaceIn(home, ".wezterm.lua", "= 13", "= = 13")
	above, _, _ := strings.Cut(home.Read(".wezterm.lua"), "= = 13")
	wantAll(t, faults(t, home), fmt.Sprintf("line %d", strings.Count(above, "\n")+1))
}

func TestDoctorNamesWhatTheShellLeftAlone(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	wantNone(t, aw(t, home, 0, "doctor"), "left alone")
	home.Env = append(home.Env, "AW_LEFT_ALONE=claude PROMPT_COMMAND ble.sh")
	wantAll(t, aw(t, home, 0, "doctor"), "function claude was left alone", "PROMPT_COMMAND is read-only", "without ble.sh")
}

func TestOnlyAUserOfBashHearsOfItsLoginFile(t *testing.T) {
	t.Parallel()
	home := bareHome(t)
	home.Write(".bash_profile", "export EDITOR=vi\n")
	wantNone(t, aw(t, home, 0, "install --yes bash"), "login bash")
	home.Env = append(home.Env, "SHELL=/bin/bash")
	wantAll(t, aw(t, home, 0, "doctor"), "add this line to ~/.bash_profile: . ~/.bashrc")
}
