package termtest

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// StartSSH runs an sshd on the loopback address until the test ends, with keys of its own.
// It returns the command line that runs a program at the far end, on a terminal and in this home.
func (h *Home) StartSSH() func(argv ...string) []string {
	h.t.Helper()
	ssh, keygen := Need(h.t, "ssh"), Need(h.t, "ssh-keygen")
	sshd, err := exec.LookPath("sshd")
	if err != nil {
		sshd = Need(h.t, "/usr/sbin/sshd")
	}
	me, err := user.Current()
	if err != nil {
		h.t.Fatal(err)
	}
	if me.Uid == "0" {
		// Debian's sshd, run by root, wants this empty folder, which its service makes at boot.
		_ = os.MkdirAll("/run/sshd", 0o755)
	}
	for _, key := range []string{"host_key", "user_key"} {
		if result := h.Run(keygen, "-q", "-t", "ed25519", "-N", "", "-f", h.Path(key)); result.Code != 0 {
			h.t.Fatalf("%+v", result)
		}
	}
	port := h.FreePort()
	h.Write("known_hosts", "[127.0.0.1]:"+port+" "+h.Read("host_key.pub"))
	h.Start(sshd, "-D", "-e", "-f", h.Write("sshd_config", strings.Join([]string{
		"ListenAddress 127.0.0.1:" + port, "HostKey " + h.Path("host_key"), "AuthorizedKeysFile " + h.Path("user_key.pub"),
		"AuthenticationMethods publickey", "PidFile none", "StrictModes no", "PermitUserRC no", "SetEnv HOME=" + h.Dir, "",
	}, "\n"))).WaitFor("Server listening")

	return func(argv ...string) []string {
		// TERM is the one that ssh carries over.
		remote := "env"
		for _, word := range append(h.Env[:len(h.Env):len(h.Env)], argv...) {
			if !strings.HasPrefix(word, "TERM=") {
				remote += " '" + strings.ReplaceAll(word, "'", `'\''`) + "'"
			}
		}
		return []string{
			ssh, "-t", "-F", "none", "-i", h.Path("user_key"), "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "BatchMode=yes",
			"-o", "UserKnownHostsFile=" + h.Path("known_hosts"), "-p", port, fmt.Sprintf("%s@127.0.0.1", me.Username), remote,
		}
	}
}

// StartSSHHost is StartSSH, but returns a command for [hosts].
func (h *Home) StartSSHHost() []string {
	return slices.DeleteFunc(h.StartSSH()(), func(word string) bool { return word == "-t" })
}

// SetHosts writes a config file that has only these other machines.
func (h *Home) SetHosts(hosts map[string][]string) {
	config, _ := toml.Marshal(map[string]any{"hosts": hosts})
	h.Write(".config/aw/config.toml", string(config))
}

// FreePort returns a port of the loopback address on which nothing listens.
func (h *Home) FreePort() string {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		h.t.Fatal(err)
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}
