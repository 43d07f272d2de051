package termtest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// WezTermConfigs reads a folder of testdata/wezterm, by name.
func WezTermConfigs(t testing.TB, folder string) map[string]string {
	t.Helper()
	files, _ := filepath.Glob(filepath.Join(Root(), "testdata", "wezterm", folder, "*.lua"))
	if len(files) == 0 {
		t.Fatalf("no configs in %s", folder)
	}
	configs := map[string]string{}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		configs[strings.TrimSuffix(filepath.Base(file), ".lua")] = string(text)
	}
	return configs
}

// WriteWezTermModules gives this home the modules that WezTermConfigs require.
func (h *Home) WriteWezTermModules() {
	h.t.Helper()
	for name, text := range WezTermConfigs(h.t, "modules") {
		h.Write(".config/wezterm/"+name+".lua", text)
	}
}
