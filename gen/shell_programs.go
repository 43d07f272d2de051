package gen

import (
	"slices"
	"strings"
)

// programLists is what the hooks know about programs, by the name of each list's variable.
func (o ShellOptions) programLists() map[string][]string {
	return map[string][]string{
		"interactive": slices.Concat(strings.Fields(interactivePrograms),
			[]string{"aw wrap", "aw top", "git diff", "git log", "git show"}, o.Agents, o.Interactive),
		"interpreters": strings.Fields(interpreters),
		"launchers":    strings.Fields(launchers),
		"long_options": strings.Fields(launcherLongOptions),
		"preambles":    strings.Fields(preambles),
	}
}

// interactivePrograms raise nothing. sudo and doas count only with no command, as in `sudo -i`.
const interactivePrograms = `
	vi vim nvim view vimdiff nano pico emacs emacsclient hx helix kak micro joe ed sudoedit visudo
	less more most man info bat
	top htop btop atop glances nvtop watch ncdu k9s lazydocker lazygit tig gitui
	fzf ranger yazi lf nnn mc vifm mutt neomutt aerc weechat irssi
	ssh mosh mosh-client et telnet tmux screen zellij byobu
	su sudo doas login exit logout`

// interpreters are interactive unless they are given something to run.
const interpreters = `sh bash zsh fish dash ksh csh tcsh nu xonsh elvish pwsh python python3 ipython node irb lua`

// launchers run the command that follows them. After each colon stand the letters of the options
// that take a value, or _ for none.
const launchers = `
	sudo:CDRTUeghprtu doas:Cu env:CPu command:_ builtin:_ exec:a time:fo nice:n nohup:_ timeout:ks
	caffeinate:tw stdbuf:eio noglob:_ nocorrect:_
	!:_ not:_ and:_ or:_ if:_ then:_ elif:_ else:_ while:_ until:_ do:_ begin:_ {:_ (:_`

// launcherLongOptions take the next word as their value.
const launcherLongOptions = `--adjustment --chdir --group --host --kill-after --prompt --signal --unset --user`

// preambles name a line only if nothing else in it can.
const preambles = `
	cd pushd popd export set unset local source . eval clear echo printf read true false : test [ [[
	for do done then else fi case esac switch begin end { } (`
