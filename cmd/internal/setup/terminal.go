package setup

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"aw/cmd/internal/terminals"
	"aw/emit"
	"aw/gen"
)

// loadTimeout is how long a terminal that watches its config has to load a new one.
const loadTimeout = 3 * time.Second

// terminal is a host with a tab bar, whose glue reports on itself through package terminals.
type terminal struct {
	Host
	glue    func(gen.HostOptions) (string, error)
	readBar func(*Machine) tabBar
	// process is the name of the executable that has the windows.
	process string
	// watchesConfig says that the terminal loads glue that is new to it by itself.
	watchesConfig bool
	// howToLoad tells the user how to make a running terminal load the glue.
	howToLoad string
	// loneTabOffer, if set, is the command that makes the bar of a lone tab show.
	loneTabOffer string
}

// tabBar is what keeps a terminal's tab bar from showing each state once.
type tabBar struct {
	// hiddenBy and loneTabHiddenBy are settings, as the terminal's config spells them.
	hiddenBy, loneTabHiddenBy string
	// drawsStates says that the user's own code draws aw's variables too, in a way that the glue cannot notice.
	drawsStates bool
}

func (b tabBar) hidesOnlyLoneTab() bool { return b.hiddenBy == "" && b.loneTabHiddenBy != "" }

func (t terminal) host() Host {
	t.without, t.Target.reload, t.Target.examine = "its tabs show nothing", t.reload, t.examine
	t.isLoaded = func(m *Machine) bool {
		reports, _ := t.running(m)
		return len(reports) > 0
	}
	return t.Host
}

// running returns the reports of the terminal's processes, and the ids of those that make none.
func (t terminal) running(m *Machine) (reports []terminals.Report, silent []int) {
	reports = slices.DeleteFunc(terminals.Running(m.home), func(r terminals.Report) bool { return r.Terminal != t.Name })
	return reports, slices.DeleteFunc(m.processes(t.process), func(pid int) bool {
		return slices.ContainsFunc(reports, func(r terminals.Report) bool { return r.PID == pid })
	})
}

func (t terminal) reload(m *Machine, changed bool) (happened []string, err error) {
	glue, err := t.glue(m.config.Host)
	if err != nil {
		return nil, err
	}
	reports, silent := t.running(m)
	for deadline := time.Now().Add(loadTimeout); changed && t.watchesConfig && len(silent) > 0 && time.Now().Before(deadline); {
		time.Sleep(loadTimeout / 20)
		reports, silent = t.running(m)
	}
	// A reload also undoes what the user has changed in the running terminal, so it is not done for nothing.
	if !changed && !slices.ContainsFunc(reports, func(r terminals.Report) bool { return r.Digest != terminals.Digest(glue) }) {
		return nil, nil
	}
	updated, stale := terminals.Reload(m.home, t.Name, glue)
	for _, report := range updated {
		happened = append(happened, t.called(report.PID)+" has loaded the new glue")
	}
	for _, report := range stale {
		err = errors.Join(err, fmt.Errorf("%s has not loaded the new glue; %s", t.called(report.PID), t.howToLoad))
	}
	return happened, err
}

func (t terminal) called(pid int) string {
	return fmt.Sprintf("the running %s (pid %d)", t.Title, pid)
}

func (t terminal) examine(m *Machine, situation Situation) (findings []Finding) {
	glue, err := t.glue(m.config.Host)
	if err != nil {
		return nil // The files' check has reported it.
	}
	isHere := situation.Terminal == t.Name && situation.IsCertain
	var asked terminals.Report
	couldAsk := false
	if isHere {
		asked, couldAsk = askGlue(m.home)
	}
	reports, silent := t.running(m)
	if couldAsk && asked.PID == 0 {
		return []Finding{t.noAnswer(len(reports), len(silent))}
	}
	bar := t.readBar(m)
	for _, pid := range silent {
		findings = append(findings, warning(t.called(pid)+" has not loaded aw's glue", t.howToLoad))
	}
	for _, report := range reports {
		findings = append(findings, t.examineReport(report, terminals.Digest(glue))...)
		// A running terminal knows its settings better than a reading of its config does.
		if !couldAsk || report.PID == asked.PID {
			setting := map[string]string{report.TabBar: report.TabBarSetting}
			bar.hiddenBy, bar.loneTabHiddenBy = setting[terminals.BarHidden], setting[terminals.BarNeedsTabs]
		}
	}
	if len(reports)+len(silent) == 0 {
		findings = append(findings, Finding{Detail: "no running " + t.Title + " was found, so only its files were checked"})
	}
	if m.config.Host.Tabs.Enabled {
		findings = append(findings, t.examineBar(bar, isHere && !situation.InTmux)...)
	}
	return findings
}

// noAnswer explains a terminal's silence, given how many of its processes have the glue and how many have not.
func (t terminal) noAnswer(with, without int) Finding {
	switch {
	case without > 0:
		return failure("this "+t.Title+" has not loaded aw's glue, so its tabs show nothing", t.howToLoad)
	case with > 0:
		return failure("a variable set in this pane did not reach aw's glue in "+t.Title+", so its tab shows nothing",
			"try outside screen, zellij, mosh or an editor's terminal; in "+t.Title+" itself, "+t.howToLoad)
	}
	return warning("aw's glue did not answer, and no running "+t.Title+" was found on this machine",
		"run aw install and aw doctor where "+t.Title+" runs; if that is here, "+t.howToLoad)
}

// askGlue has this pane's terminal make a fresh report, which stays empty if no answer comes.
// It cannot ask from a process that has no terminal.
func askGlue(home string) (report terminals.Report, couldAsk bool) {
	pane, err := emit.Open()
	if err != nil {
		return report, false
	}
	defer pane.Close()
	report, _ = terminals.Ask(home, func(name, value string) error {
		err = pane.Set(emit.Var{Name: name, Value: value})
		return err
	})
	return report, err == nil
}

func (t terminal) examineReport(report terminals.Report, digest string) (findings []Finding) {
	who := t.called(report.PID)
	if report.Digest != digest {
		return []Finding{failure(who+" has older glue or older options", "run aw install "+t.Name+"; if this stays, "+t.howToLoad)}
	}
	for _, action := range slices.Sorted(maps.Keys(report.Keys)) {
		if key := report.Keys[action]; !key.Bound {
			findings = append(findings, failure(
				fmt.Sprintf("there is no %s key, because %s already uses %s", action, t.Title, key.Chord),
				otherKey(action, t.Name)))
		}
	}
	for _, problem := range report.Problems {
		findings = append(findings, splitAtCure(Fail, problem))
	}
	if len(findings) == 0 {
		findings = append(findings, Finding{Detail: who + " has loaded today's glue and bound its keys"})
	}
	return findings
}

// examineBar takes a hidden bar for a failure only where nothing else could show the states.
func (t terminal) examineBar(bar tabBar, isOnlyBar bool) (findings []Finding) {
	if bar.hiddenBy != "" {
		hidden := warning(bar.hiddenBy+" hides the tab bar, so no glyph can show",
			"remove that setting; or, if the notices and keys are all you want, "+switchTabsOff)
		if isOnlyBar {
			hidden.Level = Fail
		}
		findings = append(findings, hidden)
	}
	if bar.hidesOnlyLoneTab() {
		lone := warning(bar.loneTabHiddenBy+" hides the tab bar of a window with one tab, and its glyph with it", "remove that setting")
		if lone.isOffered = t.loneTabOffer != ""; lone.isOffered {
			lone.Cure = "run: " + t.loneTabOffer
		}
		findings = append(findings, lone)
	}
	if bar.drawsStates {
		findings = append(findings, warning("your own tab bar reads the variables that aw draws, so each glyph may show twice",
			"remove that part of your bar; or, to keep it, "+switchTabsOff))
	}
	return findings
}
