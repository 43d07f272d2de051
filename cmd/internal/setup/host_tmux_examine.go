package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aw/gen"
)

func examineTmux(m *Machine, _ Situation) (findings []Finding) {
	glue, err := gen.Tmux(m.config.Host)
	if err != nil {
		return nil // The check of the config has reported it.
	}
	servers := m.tmuxServers()
	for _, server := range servers {
		findings = append(findings, server.examine(m.config.Host, tmuxDigest(glue))...)
	}
	switch {
	case len(servers) > 0:
		return findings
	case m.config.Host.Tabs.Enabled && m.tmuxConfHidesStatus():
		return []Finding{hiddenStatus()}
	}
	return []Finding{{Detail: "no running tmux was found, so only its files were checked"}}
}

func (s tmuxServer) examine(opts gen.HostOptions, digest string) []Finding {
	if s.digest != digest {
		return []Finding{failure(s.String()+" has not loaded today's glue and options", "run: aw install tmux")}
	}
	keys, _ := s.Run("list-keys")
	findings := slices.Concat(
		s.examineKey(keys, "jump", opts.Keys.Jump, "tmux-hook jump"),
		s.examineKey(keys, "deck", opts.Keys.Deck, "top --once"),
		s.examineKey(keys, "dock", dockKey(opts), "tmux-hook dock"),
		s.examineKey(keys, "unread", opts.Keys.Unread, "tmux-hook unread-here"))
	if opts.Tabs.Enabled {
		findings = append(findings, s.examineStatus()...)
	}
	if len(findings) == 0 {
		return []Finding{{Detail: s.String() + " has loaded today's glue and bound its keys"}}
	}
	return findings
}

// dockKey is empty if the dock has left its default key to another action.
func dockKey(opts gen.HostOptions) string {
	if k := opts.Keys; !slices.Contains([]string{chordOf(k.Jump), chordOf(k.Deck), chordOf(k.Unread)}, chordOf(k.Dock)) {
		return k.Dock
	}
	return ""
}

// examineKey looks in the list of all keys for those that run a command. The glue binds the chord, and its bare key after the prefix.
func (s tmuxServer) examineKey(keys, action, option, command string) []Finding {
	bound := map[string]string{}
	for _, match := range regexp.MustCompile(`-T\s+(\S+)\s+(\S+)\s.*`+command).FindAllStringSubmatch(keys, -1) {
		if !strings.HasPrefix(match[2], "User") { // Only a terminal's glue can press that.
			bound[match[1]] = match[2]
		}
	}
	chord := chordOf(option)
	switch {
	case chord == "":
	case len(bound) == 0:
		return []Finding{failure(fmt.Sprintf("%s has no %s key, because %s is taken or unknown there, or tmux cannot find aw", s, action, chord), otherKey(action, "tmux"))}
	case bound["root"] == "" && bound["prefix"] != "" && !regexp.MustCompile(`super|cmd|command|win`).MatchString(chord):
		return []Finding{warning(fmt.Sprintf("%s already uses %s, so its only %s key is the prefix and %s", s, chord, action, bound["prefix"]), otherKey(action, "tmux"))}
	}
	return nil
}

func (s tmuxServer) examineStatus() []Finding {
	// A single session may hide its status line on purpose, as those of popups do.
	if sessions, _ := s.Run("list-sessions", "-F", "#{status}"); sessions != "" && strings.ReplaceAll(sessions, "off\n", "") == "" {
		return []Finding{hiddenStatus()}
	}
	switch format := s.formatWithoutGlyph(); format {
	case "":
		return nil
	case "status-format":
		return []Finding{warning(s.String()+" has a status-format of its own, which draws no glyph",
			"put #{E:@aw_tab} in it, before each window's name")}
	default:
		return []Finding{warning(fmt.Sprintf("%s has no glyph in its %s", s, format),
			"run: aw install tmux; if this stays or comes back, put #{E:@aw_tab} in that format yourself")}
	}
}

// formatWithoutGlyph names the option that keeps the status line from drawing some window's glyph, or returns "".
// It asks each window, because a window or a session can have formats of its own.
func (s tmuxServer) formatWithoutGlyph() string {
	const (
		lines = "#{status-format[0]}#{status-format[1]}#{status-format[2]}#{status-format[3]}#{status-format[4]}"
		query = "#{?#{m/r:@aw_(tab|glyph|chips|inset|pane_glyph|state)," + lines + "#{status-left}#{status-right}},," +
			"#{?#{m:*window-status-format*," + lines + "}," +
			"#{?#{m:*@aw_*,#{window-status-format}},,window-status-format} " +
			"#{?#{m:*@aw_*,#{window-status-current-format}},,window-status-current-format},status-format}}"
	)
	out, _ := s.Run("list-windows", "-a", "-f", "#{!=:#{status},off}", "-F", query)
	option, _, _ := strings.Cut(strings.Join(strings.Fields(out), " "), " ")
	return option
}

func hiddenStatus() Finding {
	return warning("set -g status off hides the status line, so no glyph can show there",
		"remove that setting; or, if the keys are all you want, "+switchTabsOff)
}

// tmuxConfHidesStatus reads the last plain setting of the option status, through the files that the configs source.
func (m *Machine) tmuxConfHidesStatus() (hidden bool) {
	visited := map[string]bool{}
	var read func(path string)
	read = func(path string) {
		if visited[path] {
			return
		}
		visited[path] = true
		for _, words := range plainTmuxCommands(textOf(path)) {
			switch {
			case len(words) >= 3 && (words[0] == "set" || words[0] == "set-option") && words[1] == "status":
				hidden = words[2] == "off"
			case len(words) >= 2 && strings.HasPrefix(words[0], "source"):
				matches, _ := filepath.Glob(m.expandHome(os.ExpandEnv(words[1])))
				for _, match := range matches {
					read(match)
				}
			}
		}
	}
	for _, config := range m.tmuxConfigs() {
		read(config)
	}
	return hidden
}

// plainTmuxCommands returns the words of a config's commands, without flags and quotes.
// It leaves out what stands in braces, as that runs only on a key, a hook or a condition.
func plainTmuxCommands(config string) (commands [][]string) {
	config = regexp.MustCompile(`\\\r?\n|\\;|(?m)(^|[ \t])#.*`).ReplaceAllString(strings.TrimPrefix(config, bom), " ")
	depth := 0
	for _, command := range strings.FieldsFunc(config, func(r rune) bool { return r == '\n' || r == ';' }) {
		if depth <= 0 {
			words := strings.Fields(strings.NewReplacer(`"`, "", "'", "").Replace(command))
			commands = append(commands, slices.DeleteFunc(words, func(word string) bool { return word[0] == '-' }))
		}
		if command = strings.TrimSpace(command); strings.HasSuffix(command, " {") {
			depth++
		}
		if strings.HasPrefix(command, "}") {
			depth--
		}
	}
	return commands
}
