package main

import (
	"runtime/debug"
	"strings"
)

// A plain `go build` sets no version, but in a clone Go stamps the binary with the tag or the commit.
func init() {
	if version != "dev" {
		return
	}
	if build, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(build.Main.Version, "v") {
		version = build.Main.Version[1:]
	}
}
