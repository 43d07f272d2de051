package setup

import (
	"cmp"
	"errors"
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
	name    string
	hasGlue bool
	// digest identifies the glue. That of aw's first release has none.
	digest string
	// sharesHome says that it reads this user's files.
	sharesHome bool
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
		client := emit.TmuxOf(candidate)
		if client == nil {
			continue
		}
		out, err := client.Run("display-message", "-p", "#{pid}|#{?#{@aw_glyph},1,}|#{@aw_digest}|#{b:socket_path}|#{HOME}|#{config_files}")
		fields := strings.SplitN(strings.TrimSpace(out), "|", 6)
		if err != nil || len(fields) < 6 || slices.Contains(pids, fields[0]) {
			continue
		}
		pid, files := fields[0], fields[5]
		server := tmuxServer{Tmux: client, hasGlue: fields[1] != "", digest: fields[2], name: fields[3], sharesHome: isSameFile(fields[4], m.home)}
		if i == 0 || server.sharesHome && (server.hasGlue || m.areUsualTmuxConfigs(files)) {
			pids, servers = append(pids, pid), append(servers, server)
		}
	}
	return servers
}

// areUsualTmuxConfigs is false for a server that some tool has started with a config of its own.
func (m *Machine) areUsualTmuxConfigs(list string) bool {
	for file := range strings.SplitSeq(list, ",") {
		// tmux 3.3 lists the files that exist, behind their links. Later versions list each place where they looked.
		isUsers := slices.ContainsFunc(m.tmuxConfigs(), func(config string) bool { return isSameFile(config, file) })
		if exists(file) && !isUsers && !strings.HasSuffix(file, "/etc/tmux.conf") {
			return false
		}
	}
	return true
}

func reloadTmux(m *Machine, _ bool) (happened []string, err error) {
	glue, err := gen.Tmux(m.config.Host)
	if err != nil {
		return nil, err
	}
	for _, server := range m.tmuxServers() {
		// Loading undoes what the user has set after aw's line, so it is not done for nothing.
		if !server.sharesHome || server.digest == tmuxDigest(glue) && (!m.config.Host.Tabs.Enabled || server.formatWithoutGlyph() == "") {
			continue
		}
		if sourceErr := server.source(glue); sourceErr != nil {
			err = errors.Join(err, fmt.Errorf("%s could not load the glue: %w", server, sourceErr))
		} else {
			happened = append(happened, server.String()+" has loaded the new glue")
		}
	}
	return happened, err
}

func unloadTmux(m *Machine) (happened []string, err error) {
	for _, server := range m.tmuxServers() {
		if !server.sharesHome || !server.hasGlue {
			continue
		}
		if server.digest == "" { // The glue of aw's first release kept no record of what it changed.
			happened = append(happened, server.String()+" keeps an older aw's glue until you restart it")
		} else if _, hookErr := server.Hook("unload", ""); hookErr != nil {
			err = errors.Join(err, fmt.Errorf("%s keeps the glue until you restart it: %w", server, hookErr))
		} else {
			happened = append(happened, server.String()+" no longer has aw's glyphs and keys")
		}
	}
	return happened, err
}

// tmuxDigest is the value that the glue gives the option @aw_digest, in its last line.
func tmuxDigest(glue string) string {
	_, rest, _ := strings.Cut(glue, "set -g @aw_digest ")
	return strings.TrimSpace(rest)
}

func (s tmuxServer) source(glue string) error {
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
