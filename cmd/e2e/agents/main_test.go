// Package agents runs real agents, with stand-ins for their models, in a network that has only the loopback address.
package agents

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

const isolatedVariable = "AW_TEST_ISOLATED"

// TestMain runs the tests again in namespaces of their own. That also ends the server that Codex leaves behind.
func TestMain(m *testing.M) {
	if os.Getenv(isolatedVariable) != "" || exec.Command("unshare", "--net", "--pid", "--fork", "ip", "link", "set", "lo", "up").Run() != nil {
		termtest.Main(m)
		return
	}
	cmd := exec.Command("unshare", append([]string{"--net", "--pid", "--fork", "--kill-child", "--mount-proc", "sh", "-c", `ip link set lo up && "$@"`, "sh"}, os.Args...)...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), isolatedVariable+"=1"), os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		os.Exit(1)
	}
}

// install puts an agent on the home's PATH. A variable names its release, since first-run questions change too often to take any.
func install(t *testing.T, home *termtest.Home, name string, model http.HandlerFunc) (url string) {
	variable := "AW_TEST_" + strings.ToUpper(name)
	if os.Getenv(variable) == "" || os.Getenv(isolatedVariable) == "" {
		termtest.Missing(t, name+", named by "+variable+", with root, unshare and ip")
	}
	if err := errors.Join(os.MkdirAll(home.Path("bin"), 0o700), os.Symlink(os.Getenv(variable), home.Path("bin/"+name))); err != nil {
		t.Fatal(err)
	}
	home.Env = append(home.Env, "PATH="+home.Path("bin")+":"+filepath.Dir(termtest.AW())+":"+os.Getenv("PATH"))
	server := httptest.NewServer(model)
	t.Cleanup(server.Close)
	return server.URL
}

func installClaude(t *testing.T, home *termtest.Home, trusted string, model http.HandlerFunc) {
	const key = "sk-ant-api03-not-a-real-key-for-tests"
	url := install(t, home, "claude", model)
	home.Write(".claude.json", fmt.Sprintf(`{"hasCompletedOnboarding":true,"customApiKeyResponses":{"approved":[%q]},`+
		`"projects":{%q:{"hasTrustDialogAccepted":true}}}`, key[len(key)-20:], trusted))
	home.Env = append(home.Env, "ANTHROPIC_API_KEY="+key, "ANTHROPIC_BASE_URL="+url, "CLAUDE_CODE_TMPDIR="+home.Dir,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL=1")
}

func installCodex(t *testing.T, home *termtest.Home, trusted string, model http.HandlerFunc) {
	url := install(t, home, "codex", model)
	home.Write(".codex/config.toml", fmt.Sprintf(`model_provider = "mock"
model_providers.mock = { name = "Mock", base_url = "%s/v1", env_key = "MOCK_API_KEY" }
check_for_update_on_startup = false
features.daemon_updates = false
projects.%q.trust_level = "trusted"
`, url, trusted))
	home.Env = append(home.Env, "MOCK_API_KEY=made-up")
	t.Cleanup(func() { home.Run(home.Path("bin/codex"), "app-server", "daemon", "stop") })
}

// expect checks an exit code, and that the output holds each text.
func expect(t *testing.T, result termtest.Result, code int, texts ...string) {
	t.Helper()
	for _, text := range append(texts, "") {
		if result.Code != code || !strings.Contains(result.Stdout+result.Stderr, text) {
			t.Fatalf("want exit code %d and %q, got %+v", code, text, result)
		}
	}
}

func episodeOf(t *testing.T, home *termtest.Home, name string) string {
	var info struct{ Episode string }
	if err := json.Unmarshal([]byte(home.Run("aw", "get", name, "--json").Stdout), &info); err != nil {
		t.Fatal(err)
	}
	return info.Episode
}
