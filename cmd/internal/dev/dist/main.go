// Command dist builds the archives and packages of a release into dist/. It needs only Go.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	out = "dist"
	// nfpm is run by version, so that its many dependencies stay out of go.mod.
	nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.46.3"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: dist VERSION, in the folder of go.mod")
	}
	stage, err := os.MkdirTemp("", "aw-dist")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)
	r := release{version: args[0], stage: stage}
	if err := errors.Join(os.RemoveAll(out), os.Mkdir(out, 0o755), r.stageManual()); err != nil {
		return err
	}
	for _, system := range []string{"linux", "darwin"} {
		for _, arch := range []string{"amd64", "arm64"} {
			if err := r.pack(system, arch); err != nil {
				return fmt.Errorf("%s/%s: %w", system, arch, err)
			}
		}
	}
	return writeChecksums(out)
}

// release is being put together in stage, which holds what one archive does.
type release struct{ version, stage string }

func (r release) binary() string { return filepath.Join(r.stage, "aw") }

// build makes the binary; for an empty system and arch, this machine's.
func (r release) build(system, arch string) error {
	return goTool([]string{"GOOS=" + system, "GOARCH=" + arch},
		"build", "-trimpath", "-ldflags", "-s -w -X main.version="+r.version, "-o", r.binary(), "./cmd/aw")
}

// stageManual adds all that is the same on every platform.
func (r release) stageManual() error {
	if err := r.build("", ""); err != nil {
		return err
	}
	readme, err := os.ReadFile("README.md")
	if err != nil {
		return err
	}
	files := map[string][]byte{"README.md": readme}
	for name, args := range map[string][]string{
		"man/aw.1":            {"gen", "man"},
		"completions/aw.bash": {"gen", "completion", "bash"},
		"completions/aw.fish": {"gen", "completion", "fish"},
		"completions/_aw":     {"gen", "completion", "zsh"},
	} {
		if files[name], err = exec.Command(r.binary(), args...).Output(); err != nil {
			return fmt.Errorf("aw %q: %w", args, err)
		}
	}
	files["man/aw.1.gz"] = compress(files["man/aw.1"])
	delete(files, "man/aw.1")
	for name, text := range files {
		path := filepath.Join(r.stage, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, 0o644)); err != nil {
			return err
		}
	}
	return os.CopyFS(filepath.Join(r.stage, "docs"), os.DirFS("docs"))
}

// pack writes one platform's archive, and for Linux its packages.
func (r release) pack(system, arch string) error {
	if err := r.build(system, arch); err != nil {
		return err
	}
	name := fmt.Sprintf("aw_%s_%s_%s", r.version, system, arch)
	archive, err := tarball(os.DirFS(r.stage), name)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(out, name+".tar.gz"), compress(archive), 0o644); err != nil || system != "linux" {
		return err
	}
	for _, format := range []string{"deb", "rpm"} {
		err := goTool([]string{"AW_VERSION=" + r.version, "AW_ARCH=" + arch, "AW_STAGE=" + r.stage},
			"run", nfpm, "package", "--config", "cmd/internal/dev/dist/nfpm.yaml", "--packager", format, "--target", out)
		if err != nil {
			return fmt.Errorf("nfpm: %w", err)
		}
	}
	return nil
}

func goTool(env []string, args ...string) error {
	tool := exec.Command("go", args...)
	tool.Env = append(append(os.Environ(), "CGO_ENABLED=0"), env...)
	tool.Stdout, tool.Stderr = os.Stdout, os.Stderr
	return tool.Run()
}

// writeChecksums lists a folder's files as `sha256sum -c` reads them, in checksums.txt and on stdout.
func writeChecksums(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(folder, entry.Name()))
		if err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(content), entry.Name())
	}
	fmt.Print(&sums)
	return os.WriteFile(filepath.Join(folder, "checksums.txt"), sums.Bytes(), 0o644)
}
