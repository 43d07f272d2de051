package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/fstest"
)

func TestTarUnpacksAProgramThatRuns(t *testing.T) {
	archive, err := tarball(fstest.MapFS{"aw": {Data: []byte("#!/bin/sh\ncat \"${0%/*}/docs/a.md\"")}, "docs/a.md": {Data: []byte("text")}}, "aw_1")
	dir := t.TempDir()
	if err != nil || os.WriteFile(filepath.Join(dir, "a.tar.gz"), compress(archive), 0o644) != nil {
		t.Fatal("no archive:", err)
	}
	unpack := exec.Command("sh", "-c", "tar -xzf a.tar.gz && aw_1/aw")
	unpack.Dir = dir
	if out, err := unpack.CombinedOutput(); err != nil || string(out) != "text" {
		t.Errorf("got %q (%v)", out, err)
	}
}
