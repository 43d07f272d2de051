// Command bench measures aw beside a bare PTY, script and tmux, taking turns in one run.
// It exits 1 if a figure misses its limit. Run it from the top of the repository.
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// A measurement gives one or more rows of the table.
type measurement struct {
	name string
	run  func(b *bench) []row
}

var measurements = []measurement{
	{"lines", floodOfLines},
	{"repaints", floodOfRepaints},
	{"echo", echo},
	{"idle", idle},
	{"replay", replay},
	{"memory", memory},
	{"start", startUp},
	{"shells", shellHooks},
	{"tmux", inTmux},
	{"glue", glue},
	{"spinner", spinner},
}

// bench is a scratch home with the programs under test.
type bench struct {
	dir, aw, self string
	env           []string
	rounds        int
	peers         []peer
	panes         []*pane
}

func main() {
	if len(os.Args) > 2 && os.Args[1] == roleFlag {
		roles[os.Args[2]](os.Args[3:])
		return
	}
	var names []string
	for _, m := range measurements {
		names = append(names, m.name)
	}
	only := flag.String("only", strings.Join(names, ","), "what to measure")
	rounds := flag.Int("rounds", 11, "floods for each peer; the figure is their median")
	aw := flag.String("aw", "", "measure this binary, rather than build one")
	withTmux := flag.Bool("tmux", true, "measure tmux too, which takes most of the time")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	for _, name := range chosen {
		if !slices.Contains(names, name) || *rounds < 1 || flag.NArg() > 0 {
			flag.Usage()
			os.Exit(2)
		}
	}
	b := &bench{rounds: *rounds, peers: findPeers(*withTmux)}
	os.Exit(b.run(chosen, *aw))
}

func findPeers(withTmux bool) []peer {
	return slices.DeleteFunc(slices.Clone(allPeers), func(p peer) bool {
		return p == script && !installed("script") || p == tmux && (!withTmux || !installed("tmux"))
	})
}

func (b *bench) run(chosen []string, aw string) (code int) {
	defer func() {
		b.close()
		switch cause := recover().(type) {
		case nil:
		case failure:
			fmt.Fprintln(os.Stderr, "bench:", cause.err)
			code = 1
		default:
			panic(cause)
		}
	}()
	b.prepare(aw)
	fmt.Printf("%s/%s, %d cores, %s\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	printHeader()
	for _, m := range measurements {
		if !slices.Contains(chosen, m.name) {
			continue
		}
		for _, r := range m.run(b) {
			r.print()
			if r.missed() {
				code = 1
			}
		}
	}
	return code
}

func (b *bench) prepare(aw string) {
	b.dir = must(os.MkdirTemp("/tmp", "aw-bench")) // short enough for a socket's path
	go b.tidyIfInterrupted()
	b.self = must(os.Executable())
	b.aw = b.path("bin/aw")
	check(os.Mkdir(b.path("bin"), 0o700))
	if aw == "" {
		b.build("bin/aw", "./cmd/aw")
	} else {
		// A copy shares no pages with other running wrappers, which would flatter its memory.
		check(exec.Command("cp", aw, b.aw).Run())
	}
	b.env = []string{
		"HOME=" + b.dir, "XDG_RUNTIME_DIR=" + b.dir, "TERM=xterm-256color", "LANG=C.UTF-8", "SHELL=/bin/sh",
		"PATH=" + b.path("bin") + ":" + os.Getenv("PATH"),
	}
}

// tidyIfInterrupted leaves the panes to the hang-up that this process's exit causes.
func (b *bench) tidyIfInterrupted() {
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt, syscall.SIGTERM)
	<-interrupted
	_ = os.RemoveAll(b.dir)
	os.Exit(1)
}

// build compiles a package as the Makefile does.
func (b *bench) build(name, pkg string) string {
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", b.path(name), pkg)
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	check(cmd.Run())
	return b.path(name)
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, name) }

func (b *bench) command(argv ...string) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = b.dir, b.env
	return cmd
}

// output runs a program to its end.
func (b *bench) output(argv ...string) string {
	cmd := b.command(argv...)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		fail("%s: %w", strings.Join(argv, " "), err)
	}
	return string(out)
}

func (b *bench) close() {
	for _, p := range b.panes {
		p.close()
	}
	if b.dir != "" {
		_ = os.RemoveAll(b.dir)
	}
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// failure ends the run: no figure after it could be trusted.
type failure struct{ err error }

func fail(format string, args ...any) { panic(failure{fmt.Errorf(format, args...)}) }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
