// Package termtest drives the built aw on real PTYs and in real terminals.
package termtest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// Patience bounds every wait. It is long because it only ever ends a test that fails.
const Patience = 40 * time.Second

var binary string

// Main builds aw once, runs a package's tests and removes the binary. Call it from TestMain.
func Main(m *testing.M) {
	dir, err := os.MkdirTemp("", "aw-bin")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "aw")
	build := exec.Command("go", "build", "-o", binary, "./cmd/aw")
	build.Dir = Source()
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	code := 1
	if out, err := build.CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "building aw: %v\n%s", err, out)
	} else {
		code = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

// AW is the path of the binary that Main built.
func AW() string { return binary }

// Root is the folder of go.mod.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..", "..")
}

// Source is the checkout that Main builds aw from: this one, unless AW_TEST_SOURCE names another.
func Source() string { return cmp.Or(os.Getenv("AW_TEST_SOURCE"), Root()) }

// Need returns a program's path. Without it the test is skipped, or fails if AW_TEST_NO_SKIP is set.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(t, program)
	}
	return path
}

// NeedLinux skips a test on other systems. The reason says what only Linux has, such as "/proc".
func NeedLinux(t testing.TB, reason string) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skipf("needs Linux's %s", reason)
	}
}

// Missing skips the test for want of something, or fails it if AW_TEST_NO_SKIP is set.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("AW_TEST_NO_SKIP") != "" {
		t.Fatalf("needs %s", what)
	}
	t.Skipf("needs %s", what)
}

// Poll calls check until it returns nil, and fails the test with its last error once Patience has run out.
func Poll(t testing.TB, check func() error) {
	t.Helper()
	for deadline := time.Now().Add(Patience); ; time.Sleep(15 * time.Millisecond) {
		err := check()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}
