// Package release tests that what was written for an earlier release, or stored by it, works with today's aw.
// Each folder of testdata/release holds the files of one release. With -record NAME, the tests write them.
package release

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aw/cmd/internal/dev/termtest"
)

var recording = flag.String("record", "", "write the files of the release with this `name`, from the aw under test")

func TestMain(m *testing.M) { termtest.Main(m) }

// release is one release's folder, and an empty home in which to try its files.
type release struct {
	t    *testing.T
	dir  string
	home *termtest.Home
}

// eachRelease runs a test for every release, or only for the one that is being recorded.
func eachRelease(t *testing.T, test func(r release)) {
	t.Helper()
	pattern := *recording
	if pattern == "" {
		pattern = "[^.]*"
		t.Parallel() // While recording, a test reads what the ones before it have written.
	}
	dirs, _ := filepath.Glob(filepath.Join(termtest.Root(), "testdata", "release", pattern))
	if len(dirs) == 0 {
		t.Fatalf("testdata/release has no folder %s", pattern)
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) { test(release{t, dir, termtest.NewHome(t)}) })
	}
}

func (r release) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// The release's files hold these in place of what differs between machines.
const (
	homeMark = "/HOME"
	hostMark = "HOSTNAME"
)

// portable takes this machine's names out of a text.
func (r release) portable(text string) string {
	host, _ := os.Hostname()
	return strings.NewReplacer(r.home.Dir, homeMark, `"host":"`+host+`"`, `"host":"`+hostMark+`"`).Replace(text)
}

// local puts this test's home into a text that portable made.
func (r release) local(text string) string { return strings.ReplaceAll(text, homeMark, r.home.Dir) }

func (r release) read(name string) string {
	r.t.Helper()
	text, err := os.ReadFile(filepath.Join(r.dir, name))
	r.must(err)
	return string(text)
}

func (r release) write(name, text string) {
	r.t.Helper()
	path := filepath.Join(r.dir, name)
	r.must(os.MkdirAll(filepath.Dir(path), 0o755))
	r.must(os.WriteFile(path, []byte(text), 0o644))
}

// stored returns one of the release's files. While recording, it first writes the file from what produce returns.
func (r release) stored(name string, produce func() string) string {
	r.t.Helper()
	if *recording != "" {
		r.write(name, r.portable(produce()))
	}
	return r.read(name)
}

func (r release) readJSON(name string, into any) {
	r.t.Helper()
	r.must(json.Unmarshal([]byte(r.read(name)), into))
}

// writeJSON writes a list with one entry a line.
func writeJSON[T any](r release, name string, list []T) {
	r.t.Helper()
	var lines []string
	for _, entry := range list {
		var line strings.Builder
		encoder := json.NewEncoder(&line)
		encoder.SetEscapeHTML(false)
		r.must(encoder.Encode(entry))
		lines = append(lines, r.portable(strings.TrimSpace(line.String())))
	}
	r.write(name, "[\n"+strings.Join(lines, ",\n")+"\n]\n")
}

// output runs a program that must succeed without a warning, and returns what it printed.
func (r release) output(argv ...string) string {
	r.t.Helper()
	result := r.home.Run(argv...)
	if result.Code != 0 || result.Stderr != "" {
		r.t.Fatalf("%q: %+v", argv, result)
	}
	return result.Stdout
}

// useConfig gives the home the release's config file and rule files.
func (r release) useConfig() {
	r.t.Helper()
	r.must(os.CopyFS(r.home.Path(".config"), os.DirFS(filepath.Join(r.dir, "config"))))
}
