// Command testrun is `go test` with one addition: it names each test that was skipped, and why.
// With AW_TEST_NO_SKIP set, a skip fails the run.
package main

import (
	"fmt"
	"os"
	"os/exec"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "go test:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	test := exec.Command("go", append([]string{"test", "-json"}, args...)...)
	test.Stderr = os.Stderr
	events, err := test.StdoutPipe()
	if err != nil {
		return err
	}
	if err := test.Start(); err != nil {
		return err
	}
	skipped, err := report(events, os.Stdout)
	if err != nil {
		_ = test.Process.Kill()
		return err
	}
	if err := test.Wait(); err != nil {
		return err
	}
	if skipped > 0 && os.Getenv("AW_TEST_NO_SKIP") != "" {
		return fmt.Errorf("AW_TEST_NO_SKIP is set, and %d skipped", skipped)
	}
	return nil
}
