package doctor

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"aw/cmd/internal/config"
	"aw/cmd/internal/selftest"
	"aw/cmd/internal/setup"
	"aw/emit"
	"aw/wrap"
)

// doctor is an examination under way.
type doctor struct {
	Report
	config   config.Config
	terminal terminal
}

// Examine runs every check and changes no file. With notify it also has the terminal send a notice.
func Examine(version string, notify bool) (Report, error) {
	cfg, configErr := config.Load()
	machine, err := setup.NewMachine(cfg)
	if err != nil {
		return Report{}, err
	}
	d := &doctor{Report: Report{OK: true}, config: cfg, terminal: findTerminal(cfg.Wrap.Reader)}
	d.checkPath(version)
	d.checkWrapper()
	d.checkConfig(configErr)
	d.checkHelpers()
	d.checkRules()
	d.checkTerminal()
	d.checkTmux()
	for _, target := range setup.Targets() {
		for _, finding := range machine.Examine(target, d.terminal.situation()) {
			d.add(target.Name, finding)
		}
	}
	d.checkLeftAlone()
	if notify {
		d.sendNotice()
	}
	return d.Report, nil
}

// checkPath matters because the installed lines look for aw on the PATH.
func (d *doctor) checkPath(version string) {
	self, _ := os.Executable()
	onPath, err := exec.LookPath("aw")
	if err != nil {
		d.fail("aw", "not on the PATH, so the shells load no hooks, and tmux and the agents may not find it", "add "+filepath.Dir(self)+" to PATH")
		return
	}
	selfInfo, _ := os.Stat(self)
	pathInfo, _ := os.Stat(onPath)
	// A version manager's shim is another file for the same aw.
	if !os.SameFile(selfInfo, pathInfo) && setup.Probe(onPath, "--version") != "aw "+version+"\n" {
		d.warn("aw", "the hooks run "+onPath+", which is not this aw "+version, "remove it, or put "+filepath.Dir(self)+" first on PATH")
		return
	}
	d.pass("aw", version+" at "+onPath)
}

// checkWrapper runs the real aw wrap on a terminal of its own.
func (d *doctor) checkWrapper() {
	self, err := os.Executable()
	if err == nil {
		err = selftest.Run(self)
	}
	if err != nil {
		d.fail("wrapper", "the self-test failed at "+err.Error(),
			fmt.Sprintf("report this line as a bug on %s/%s; meanwhile run agents without aw wrap (aw install --no-wrap-agents)", runtime.GOOS, runtime.GOARCH))
		return
	}
	d.pass("wrapper", "aw wrap passed its self-test: start, state, resize, Ctrl-Z, resume and exit")
}

func (d *doctor) checkConfig(err error) {
	problems, _ := errors.AsType[config.Problems](err)
	for _, problem := range problems {
		cure := "mend or remove the file"
		if problem.Line > 0 {
			cure = fmt.Sprintf("mend or remove line %d", problem.Line)
		}
		d.fail("config", problem.Error(), cure)
	}
	if err != nil {
		return
	}
	if _, err := os.Stat(config.Path()); err != nil {
		d.pass("config", "the defaults, as there is no "+config.Path())
		return
	}
	d.pass("config", config.Path())
}

func (d *doctor) checkRules() {
	if _, err := wrap.Rules(d.config.Wrap); err != nil {
		for problem := range strings.SplitSeq(err.Error(), "\n") {
			d.fail("rules", problem, "mend or remove that file; the built-in rules apply meanwhile")
		}
	}
}

// checkHelpers looks for the programs that the config makes the glue run.
func (d *doctor) checkHelpers() {
	need := func(option, program string) {
		if _, err := exec.LookPath(program); err != nil {
			d.warn("config", fmt.Sprintf("%s runs %q, which is not on the PATH", option, program), "install it, or change "+option)
		}
	}
	if command := d.config.Host.Notices.Command; len(command) > 0 {
		need("notices.command", command[0])
	}
	if d.config.Host.KeepAwake.Enabled {
		program := "systemd-inhibit"
		if runtime.GOOS == "darwin" {
			program = "caffeinate"
		}
		need("keep_awake.enabled", program)
	}
}

// checkLeftAlone repeats what the hooks of the shell that runs doctor could not safely change.
func (d *doctor) checkLeftAlone() {
	for name := range strings.FieldsSeq(os.Getenv("AW_LEFT_ALONE")) {
		switch name {
		case "PROMPT_COMMAND":
			d.warn("shell", "bash's PROMPT_COMMAND is read-only, so aw's hooks are off", "load aw's hooks before the line that makes it read-only")
		case "ble.sh":
			d.warn("shell", "ble.sh runs bash's commands where aw's hooks cannot see them, so only agents show on the tab",
				"use bash without ble.sh if you want commands on the tab")
		default:
			d.warn("shell", "your alias or function "+name+" was left alone, as aw cannot safely change it, so the agent runs without aw wrap",
				"put `aw wrap` in front of the command that starts the agent there, then open a new shell")
		}
	}
}

func (d *doctor) sendNotice() {
	sender := d.terminal.name
	switch {
	case d.terminal.wrapper != nil:
		d.sendWrappersNotice()
		return
	case d.terminal.isSupported():
	case inTmux():
		sender = "tmux"
	default:
		d.fail("notice", "not sent: aw shows no state in this terminal", "see the line about the terminal")
		return
	}
	pane, err := emit.Open()
	if err == nil {
		defer pane.Close()
		err = errors.Join(pane.Set(emit.Var{Name: "aw_notice_test", Value: strconv.FormatInt(time.Now().UnixNano(), 10)}), pane.Flush())
	}
	if err != nil {
		d.fail("notice", "not sent: "+err.Error(), "run this at the terminal's own prompt")
		return
	}
	d.pass("notice", "asked "+sender+" for a test notice; if none shows, restart it, allow its notifications or set notices.command")
}

func (d *doctor) sendWrappersNotice() {
	terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0)
	if err == nil {
		defer terminal.Close()
		err = d.terminal.wrapper.SendTest(terminal)
	}
	if err != nil {
		d.fail("notice", "not sent: "+err.Error(), "run this at the terminal's own prompt, and see the lines about the terminal")
		return
	}
	d.pass("notice", "sent a test notice as aw wrap would; a terminal may hide it while it has the focus")
}
