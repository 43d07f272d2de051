package release

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aw/cmd/internal/config"

	"github.com/pelletier/go-toml/v2"
)

func TestEveryKeyOfTheConfigIsRead(t *testing.T) {
	dirs, _ := filepath.Glob("../../../testdata/release/*/config")
	if len(dirs) == 0 {
		t.Fatal("no release has a config")
	}
	for _, dir := range dirs {
		r := release{t: t, dir: dir}
		absolute, err := filepath.Abs(dir)
		r.must(err)
		t.Setenv("XDG_CONFIG_HOME", absolute)
		loaded, err := config.Load()
		r.must(err)

		tables := func(text []byte, err error) (tables map[string]any) {
			r.must(err)
			r.must(toml.Unmarshal(text, &tables))
			return tables
		}
		now := tables(toml.Marshal(loaded.Host))
		now["shell"], now["wrap"] = tables(toml.Marshal(loaded.Shell)), tables(toml.Marshal(loaded.Wrap))
		if err := covers(tables([]byte(r.read("aw/config.toml")), nil), now); err != nil {
			t.Errorf("%s: %v", dir, err)
		}
	}
}

var targets = []string{"wezterm", "kitty", "tmux", "fish", "zsh", "bash", "claude", "gemini", "opencode", "pi"}

const stateFolder = ".local/state/aw/"

// readTree returns the files under a folder, by their paths in it.
func (r release) readTree(dir string) map[string]string {
	r.t.Helper()
	files := map[string]string{}
	r.must(fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		files[name] = string(text)
		return err
	}))
	return files
}

// dotfiles returns the home's files but for aw's own records and backups.
func (r release) dotfiles() map[string]string {
	files := r.readTree(r.home.Dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, stateFolder) })
	return files
}

// unpack copies one of the release's folders into the home.
func (r release) unpack(folder string) {
	for name, text := range r.readTree(filepath.Join(r.dir, folder)) {
		r.home.Write(name, r.local(text))
	}
}

// setUp runs install or uninstall for every target. No other program is on the PATH, so none is asked for its version.
func (r release) setUp(args ...string) {
	r.t.Helper()
	home := *r.home
	home.Env = append(slices.Clone(home.Env), "PATH="+r.home.Path("no-programs"))
	if result := home.Run(slices.Concat([]string{"aw"}, args, []string{"--yes"}, targets)...); result.Code != 0 {
		r.t.Fatalf("aw %s: %+v", args, result)
	}
}

func (r release) wantDotfiles(want map[string]string) {
	r.t.Helper()
	got := r.dotfiles()
	for name := range got {
		if _, ok := want[name]; !ok {
			r.t.Errorf("%s is left over", name)
		}
	}
	for name, text := range want {
		if now, ok := got[name]; !ok || now != text {
			r.t.Errorf("%s holds\n%.2000q\nwant\n%.2000q", name, now, text)
		}
	}
}

func (r release) wantUninstalled() {
	r.t.Helper()
	r.wantDotfiles(r.readTree(filepath.Join(r.dir, "dotfiles-before")))
	if _, err := os.Stat(r.home.Path(".pi")); err == nil {
		r.t.Error("a folder that the release made is left over")
	}
}

func TestUninstallUndoesTheReleasesInstall(t *testing.T) {
	eachRelease(t, func(r release) {
		if *recording != "" {
			r.unpack("dotfiles-before")
			r.setUp("install", "--wrap-agents", "--mute-agents")
			for name, text := range r.dotfiles() {
				r.write("dotfiles-installed/"+name, r.portable(text))
			}
			r.stored("dotfiles-installed/"+stateFolder+"install.json", func() string { return r.home.Read(stateFolder + "install.json") })
		}
		r.unpack("dotfiles-installed")
		r.setUp("uninstall")
		r.wantUninstalled()
	})
}

// An upgrade keeps the user's earlier answers, so it must give what a first install with those answers gives.
func TestInstallUpgradesTheReleasesInstall(t *testing.T) {
	eachRelease(t, func(r release) {
		r.unpack("dotfiles-before")
		r.setUp("install", "--wrap-agents", "--mute-agents")
		fresh := r.dotfiles()
		r.must(os.RemoveAll(r.home.Dir))

		r.unpack("dotfiles-installed")
		r.setUp("install")
		r.wantDotfiles(fresh)
		r.setUp("uninstall")
		r.wantUninstalled()
	})
}
