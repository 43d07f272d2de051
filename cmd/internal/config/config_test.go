package config

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func emptyConfigDir(t *testing.T) {
	t.Helper()
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if err := os.Mkdir(Dir(), 0o755); err != nil {
		t.Fatal(err)
	}
}

func loadText(t *testing.T, text string) (Config, error) {
	t.Helper()
	emptyConfigDir(t)
	if err := os.WriteFile(Path(), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load()
}

func TestNoFileGivesTheDefaults(t *testing.T) {
	emptyConfigDir(t)
	config, err := Load()
	if err != nil || config.Wrap.SettleMS != defaults().Wrap.SettleMS || config.Wrap.RulesDir != filepath.Join(Dir(), "rules") {
		t.Fatalf("got %+v, %v", config, err)
	}
}

func TestEverySpellingReadsAlike(t *testing.T) {
	const clean = "[wrap]\nsettle_ms = 42\n[shell]\ninteractive = [\"tïg\"]\n"
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(clean)
		return text
	}
	for name, text := range map[string]string{
		"clean":            clean,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":              "\ufeff" + clean,
		"UTF-16LE":         utf16(unicode.LittleEndian),
		"UTF-16BE":         utf16(unicode.BigEndian),
		"letter case":      strings.NewReplacer("wrap", "WRAP", "settle_ms", "Settle_MS").Replace(clean),
		"no final newline": strings.TrimSpace(clean),
		"dotted, inline":   "wrap.settle_ms = 42 # quick\nshell = {interactive = ['tïg']}",
	} {
		config, err := loadText(t, text)
		if err != nil || config.Wrap.SettleMS != 42 || !config.Wrap.AnswerStatus || !reflect.DeepEqual(config.Shell.Interactive, []string{"tïg"}) {
			t.Errorf("%s: got %+v, %v", name, config, err)
		}
	}
}

func TestAFaultNamesItsLineAndCostsOnlyItsKey(t *testing.T) {
	for text, want := range map[string]string{
		"[wrap]\nsetle_ms = 1":                 `:3: unknown key "wrap.setle_ms"; the nearest is "wrap.settle_ms"`,
		"[wrap]\nsettle-ms = 1":                `:3: unknown key "wrap.settle-ms"; the nearest is "wrap.settle_ms"`,
		"[warp]\nsettle_ms = 1":                `:2: unknown key "warp"; the nearest is "wrap"`,
		"quiet_ms = 1":                         `:2: unknown key "quiet_ms"; the nearest is "wrap.quiet_ms" (quiet_ms under [wrap])`,
		"wrap = {\nquiet = 1}":                 `:3: unknown key "wrap.quiet"; the nearest is "wrap.quiet_ms"`,
		"[wrap]\n\nsettle_ms = \"1s\"":         `:4: "wrap.settle_ms" must be a whole number, not the text "1s"`,
		"[wrap]\nanswer_status = 1":            `:3: "wrap.answer_status" must be true or false, not 1`,
		"[tabs]\nstyle = 'dot'":                `:3: tabs.style is "dot"; use one of`,
		"[glyphs]\nwating = '?'":               `:3: unknown key "glyphs.wating"; the nearest is "glyphs.waiting"`,
		"[colours]\ndone = '#fff'":             `:2: unknown key "colours"; the nearest is "colors"`,
		"[keys]\ndeck = 'ctrl+alt+y'":          `:3: keys.jump is "ctrl+alt+y", and so is keys.deck`,
		"[labels]\nclaude = 1":                 `:3: "labels.claude" must be text in quotes, not 1`,
		"wrap = true":                          `:2: "wrap" must be a table, not true`,
		"[[wrap]]":                             `:2: "wrap" must be a table`,
		"[wrap]\nsettle_ms = -1":               `:3: settle_ms is -1; use 0 to`,
		"[wrap]\nquiet_ms = 1\nQuiet_ms = 2\n": `:4: "wrap.quiet_ms" is already set on line 3`,
	} {
		config, err := loadText(t, "shell.long_command_s = 3\n"+text)
		if err == nil || !strings.Contains(err.Error(), Path()+want) {
			t.Errorf("%q: got %v; want %s", text, err, want)
		}
		if config.Shell.LongCommandS != 3 || config.Wrap.SettleMS != defaults().Wrap.SettleMS {
			t.Errorf("%q: got %+v", text, config)
		}
	}
}

// An option whose check does not name its key would cost the user the whole file.
func TestEveryRefusedValueIsTracedToItsLine(t *testing.T) {
	refused := 0
	for _, key := range knownKeys("", reflect.TypeFor[document]()) {
		for _, value := range []string{"-1", `"not \u0001 usable"`, `["/", "\u0000"]`} {
			_, problems := parse([]byte("\n" + key + " = " + value))
			if len(problems) > 0 && problems[0].Line != 2 {
				t.Errorf("%s = %s: got %v", key, value, problems)
			}
			if len(problems) > 0 && !strings.Contains(problems[0].Message, "must be") {
				refused++
			}
		}
	}
	if refused == 0 {
		t.Error("no check has refused a value")
	}
}

func TestAnUnreadableFileGivesTheDefaults(t *testing.T) {
	for text, want := range map[string]string{
		"tabs.style = “dots”":                  ":2: not valid TOML: '“' (U+201C) is out of place",
		"[wrap\n":                              ":2: not valid TOML",
		"wrap.settle_ms = 2\n":                 ":2: not valid TOML",
		strings.Repeat("#", maxSize):           "limit of 256 KiB",
		strings.Repeat("a.", 50_000) + "a = 1": ":2: nested deeper than the limit",
		"a = " + strings.Repeat("[", 99) + strings.Repeat("]", 99): ":2: nested deeper than the limit",
		"a = " + strings.Repeat("[", 100_000):                      "nested",
	} {
		config, err := loadText(t, "wrap.settle_ms = 1\n"+text)
		if err == nil || !strings.Contains(err.Error(), want) || config.Wrap.SettleMS != defaults().Wrap.SettleMS {
			t.Errorf("%.30q: got %+v, %v; want %s", text, config.Wrap, err, want)
		}
	}
}

func TestValuesAreCheckedTogether(t *testing.T) {
	config, err := loadText(t, "[keys]\njump = 'ctrl+alt+a'\ndeck = 'ctrl+alt+y'\n[labels]\nAPI = 'A'\n[seen]\nscope = 'all'")
	problems, _ := errors.AsType[Problems](err)
	if len(problems) != 1 || problems[0].Line != 7 || config.Host.Keys.Jump != "ctrl+alt+a" || config.Host.Labels["API"] != "A" {
		t.Fatalf("got %+v, %v", config.Host, err)
	}
}

func TestAFIFODoesNotHang(t *testing.T) {
	emptyConfigDir(t)
	if err := syscall.Mkfifo(Path(), 0o600); err != nil {
		t.Fatal(err)
	}
	if config, _ := Load(); !config.Wrap.AnswerStatus {
		t.Fatalf("got %+v", config)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("[wrap]\nsettle_ms = 1\nx = [{a.b = 1}, [2]]\n[[shell]]\n")
	f.Add("\"\" = 1979-05-27\nshell = {interactive = ['a', 1]}")
	f.Fuzz(func(t *testing.T, text string) {
		doc, _ := parse([]byte(text))
		if err := doc.check(); err != nil {
			t.Fatalf("the result is not usable: %v", err)
		}
	})
}

func TestABadHostIsLeftOutAlone(t *testing.T) {
	for line, want := range map[string]string{
		`a = "ssh a"`: "a list of texts", `a = ["ssh a"]`: "each word", `a = []`: "each word", `"a:b" = ["x"]`: "another name",
		`Tmux = ["x"]`: "ids of panes", `box = ["x"]`: "letter case",
	} {
		doc, problems := parse([]byte("[Hosts]\nBox = ['ssh', 'box']\n" + line))
		if len(problems) != 1 || problems[0].Line != 3 || !strings.Contains(problems[0].Message, want) || len(doc.Hosts) != 1 || len(doc.Hosts["Box"]) != 2 {
			t.Errorf("%s: got %v and %v", line, doc.Hosts, problems)
		}
	}
}
