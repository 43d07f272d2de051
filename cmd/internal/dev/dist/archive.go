package main

import (
	"archive/tar"
	"bytes"
	"cmp"
	"compress/gzip"
	"io/fs"
	"path"
	"time"
)

// tarball puts the files under one folder, with no trace of the builder's user or umask.
func tarball(files fs.FS, folder string) ([]byte, error) {
	var archive bytes.Buffer
	w := tar.NewWriter(&archive)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		header := tar.Header{Name: path.Join(folder, name), Size: int64(len(content)), Mode: 0o644, ModTime: time.Now().Truncate(time.Second)}
		if name == "aw" {
			header.Mode = 0o755
		}
		if err := w.WriteHeader(&header); err != nil {
			return err
		}
		_, err = w.Write(content)
		return err
	})
	err = cmp.Or(err, w.Close())
	return archive.Bytes(), err
}

func compress(content []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	// Writing to memory cannot fail.
	_, _ = w.Write(content)
	_ = w.Close()
	return packed.Bytes()
}
