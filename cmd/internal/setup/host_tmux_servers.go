package setup

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aw/emit"
	"aw/gen"
)

// tmuxServer is a running tmux.
type tmuxServer struct {
	*emit.Tmux
	// name is that of its socket.
	name string
}

func (s tmuxServer) String() string { return fmt.Sprintf("the running tmux (%s)", s.name) }

// tmuxServers lists the server that this process runs in, and those others that are meant to have the glue.
func (m *Machine) tmuxServers() (servers []tmuxServer) {
	dir := filepath.Join(cmp.Or(os.Getenv("TMUX_TMPDIR"), "/tmp"), fmt.Sprint("tmux-", os.Getuid()))
	candidates := []string{os.Getenv("TMUX")}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		candidates = append(candidates, filepath.Join(dir, entry.Name())+",0,0")
	}
	var pids []string
	for i, candidate := range candidates {
		server := emit.TmuxOf(candidate)
		if server == nil {
			continue
		}
		out, err := server.Run("display-message", "-p", "#{pid}|#{?#{@aw_glyph},1,}|#{b:socket_path}|#{HOME}|#{config_files}")
		fields := strings.SplitN(strings.TrimSpace(out), "|", 5)
		if err != nil || len(fields) < 5 || slices.Contains(pids, fields[0]) {
			continue
		}
		pid, hasGlue, name, home, files := fields[0], fields[1] != "", fields[2], fields[3], fields[4]
		if i == 0 || filepath.Clean(home) == m.home && (hasGlue || m.areUsualTmuxConfigs(files)) {
			pids, servers = append(pids, pid), append(servers, tmuxServer{server, name})
		}
	}
	return servers
}

// areUsualTmuxConfigs is false for a server that some tool has started with a config of its own.
func (m *Machine) areUsualTmuxConfigs(list string) bool {
	for file := range strings.SplitSeq(list, ",") {
		isUsers := slices.ContainsFunc(m.tmuxConfigs(), func(config string) bool { return isSameFile(config, file) })
		if file != "" && !isUsers && !strings.HasSuffix(file, "/etc/tmux.conf") {
			return false
		}
	}
	return true
}

func reloadTmux(m *Machine, _ bool) (happened []string) {
	for _, server := range m.tmuxServers() {
		if len(server.problems(m)) == 0 {
			continue
		}
		if err := server.source(m.config.Host); err != nil {
			happened = append(happened, fmt.Sprintf("%s could not load the glue: %v", server, err))
		} else {
			happened = append(happened, server.String()+" has loaded the new glue")
		}
	}
	return happened
}

func (s tmuxServer) source(opts gen.HostOptions) error {
	glue, err := gen.Tmux(opts)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp("", "aw-tmux-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(glue)
	if err = cmp.Or(err, file.Close()); err == nil {
		_, err = s.Run("source-file", file.Name())
	}
	return err
}

func (s tmuxServer) problems(*Machine) []string {
	if out, _ := s.Run("display-message", "-p", "#{@aw_glyph}"); strings.TrimSpace(out) == "" {
		return []string{"it has not loaded the glue; run: aw install tmux"}
	}
	return nil
}

func examineTmux(m *Machine, _ Situation) (findings []Finding) {
	servers := m.tmuxServers()
	for _, server := range servers {
		problems := server.problems(m)
		for _, problem := range problems {
			findings = append(findings, sentence(Warn, server.String()+": "+problem))
		}
		if len(problems) == 0 {
			findings = append(findings, Finding{Detail: server.String() + " has loaded today's glue and bound its keys"})
		}
	}
	if len(servers) > 0 {
		return findings
	}
	if m.config.Host.Tabs.Enabled && m.tmuxHidesStatus() {
		return []Finding{warning("set -g status off hides the status line, so no glyph can show there",
			"remove that setting; or, if the keys are all you want, set tabs.enabled = false in aw's config")}
	}
	return []Finding{{Detail: "no tmux is running, so only its files were checked"}}
}

// tmuxHidesStatus reads the last plain setting of the option status.
func (m *Machine) tmuxHidesStatus() (hidden bool) {
	for _, config := range m.tmuxConfigs() {
		for line := range strings.Lines(strings.TrimPrefix(peek(config), bom)) {
			words := slices.DeleteFunc(strings.Fields(line), func(word string) bool { return word[0] == '-' })
			if len(words) >= 3 && (words[0] == "set" || words[0] == "set-option") && words[1] == "status" {
				hidden = strings.Trim(words[2], `"'`) == "off"
			}
		}
	}
	return hidden
}
