package shells

import (
	"strings"
	"testing"
)

func TestRunningNamesTheRealCommand(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, "alias build='make all'", "export BUILDER=make", sh.load()).start()
		s.programs("cargo", "python3", "doas")
		for _, line := range []string{
			"make", "   make  all", "A=1 B='x y' make", `A="it's; vim" B=a\ b make`, `A=$(echo a b) make`, "A=/x/y make",
			"env make", "env -i PATH=bin A=1 make", "/usr/bin/env -u vim make", "sudo make", "sudo -E -u vim make",
			"sudo -Eu vim env A=1 nice -n 5 make", "sudo -uroot make", "sudo --user vim -- make", "doas -u vim make",
			"timeout -s INT 5m make", "command make", "time make", "./bin/make", "~/bin/make", `"make"`, `'./bin/'ma\ke`,
			"make vim less", "make 'a; vim' \"b | less\"", "make 2>&1 >vim", "make | cargo", "make && cargo", "cd . && make",
			"for i in 1 2" + map[bool]string{true: "; make; end", false: "; do make; done"}[sh.kind == "fish"],
			"build", "$BUILDER",
		} {
			if got := s.enter(line); got.last("running") != "make" {
				t.Errorf("%s: the sets are %q\nin %q", line, got.sets, got.text)
			}
		}
		for line, name := range map[string]string{
			"sh -c true": "sh", "python3 -u build.py": "python3", "git push": "git", "aw --version": "aw", "env": "env", "cd .": "cd",
		} {
			s.wantSets(s.enter(line), ran(name)...)
		}
	})
}

func TestInteractiveProgramsRaiseNothing(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, "alias v=vim", "export EDITOR=vim", sh.load())
		s.Write(".config/aw/config.toml", "[shell]\ninteractive = [\"it's\", \"docker exec\"]\n")
		names := []string{"nvim", "nano", "man", "htop", "lazygit", "tmux", "zsh", "python3", "claude", "it's", "docker"}
		s.programs(names...)
		s.start()
		for _, line := range append(names[:len(names)-2],
			"vim x", " ./bin/vim", "sudo vim", "A=1 less", "ssh box make", "sudo -i", "sudo -e file", "zsh -l", "git log -p",
			"v x", "$EDITOR x", `"it's"`, "docker exec box", "aw wrap --help") {
			s.wantSets(s.enter(line), ran("")...)
		}
		s.wantSets(s.enter("docker build"), ran("docker")...)
	})
}

func TestHostileNamesStayText(t *testing.T) {
	eachShell(t, func(t *testing.T, sh shell) {
		s := sh.prepare(t, sh.load()).start()
		for _, name := range []string{
			"a", "ab", "abc", "-n", "a%s%n", "a b", "$(touch pwned)", "`touch pwned`", "a[$(touch pwned)]", "#(touch pwned)",
			"(a", "a*", "~~~???", `q"q`, "сборка", "构建🚀", "a;b", "!x", strings.Repeat("é", 70),
		} {
			s.programs(name)
			want := string([]rune(name)[:min(64, len([]rune(name)))])
			s.wantSets(s.enter("'./bin/"+name+"'"), ran(want)...)
		}
		if s.Home.Run("test", "-e", "pwned").Code == 0 {
			t.Error("a name was run as code")
		}
	})
}
