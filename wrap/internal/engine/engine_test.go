package engine

import (
	"bytes"
	"flag"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"aw/wrap/internal/cast"
	"aw/wrap/internal/detect"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func TestAnyRunReplaysAsItRan(t *testing.T) {
	catalog := detect.Open("")
	rapid.Check(t, func(t *rapid.T) {
		var ran, replayed []Change
		config := Config{
			Settings: Settings{Agent: rapid.SampledFrom([]string{"sh", "claude"}).Draw(t, "agent"), SettleMS: 100, QuietMS: 900},
			Catalog:  catalog, Cols: 40, Rows: 10, Start: time.UnixMicro(1_700_000_000_654_321),
			OnChange: func(c Change) { ran = append(ran, c) },
		}
		hook := func(agent, payload string) Event {
			return Event{Kind: Hook, Data: HookData(config.Agent, agent, []byte(payload))}
		}
		anyEvent := rapid.SampledFrom([]Event{
			{Kind: Output, Data: []byte("\r\n> ")}, {Kind: Output, Data: []byte("\r\n日本")}, {Kind: Output, Data: []byte("\r\nDelete it? [y/N] ")},
			{Kind: Output, Data: []byte("\x1b]7501;state=working\a")}, {Kind: Input, Data: []byte("go\r")}, {Kind: Input, Data: []byte("\x03")},
			{Kind: Resize, Data: ResizeData(20, 5)}, {Kind: Report, Data: ReportData("limited", "resets in 2h")}, {Kind: Report, Data: ReportData("done", "")},
			hook("claude", `{"hook_event_name":"UserPromptSubmit"}`), hook("claude", `{"hook_event_name":"Stop"}`), hook("pi", `{"type":"agent_start"}`),
			{Kind: Suspend}, {Kind: Resume}, {Kind: Look}, {Kind: Unsent}, {Kind: Skip, Data: []byte("1s")}, {Kind: Fault},
		})
		var file bytes.Buffer
		lines, _ := cast.NewWriter(&file, config.Header(nil))
		e, now := New(config), config.Start
		exit := Event{Kind: Exit, Data: ExitData(rapid.IntRange(0, 1).Draw(t, "code"), 0)}
		for _, event := range append(rapid.SliceOfN(anyEvent, 5, 30).Draw(t, "events"), exit) {
			now = now.Add(time.Duration(rapid.IntRange(0, 2_000_000).Draw(t, "gap")) * time.Microsecond)
			event.At = now
			e.Apply(event)
			_ = lines.Write(event.Recorded(config.Start))
		}
		_, err := Replay{
			Recording: &file, Catalog: catalog, Settings: Settings{SettleMS: 700, QuietMS: 5000},
			OnChange: func(c Change) { replayed = append(replayed, c) }, OnWarning: func(err error) { t.Error(err) },
		}.Run()
		if err != nil || !slices.Equal(ran, replayed) {
			t.Fatalf("it ran as\n%+v\nand replayed as\n%+v\nwith %v", ran, replayed, err)
		}
	})
}

func TestAHugeLineTakesMemoryInProportion(t *testing.T) {
	const size, header = 2 << 20, `{"version":2,"width":80,"height":24,"command":"claude"}` + "\n"
	catalog := detect.Open("")
	for name, recording := range map[string]string{
		"a hook":    header + `[1,"m","hook {\"list\":[` + strings.Repeat("0,", size/2) + `0]}"]`,
		"a report":  header + `[1,"m","report limited ` + strings.Repeat("x ", size/2) + `"]`,
		"an exit":   header + `[1,"m","aw:exit failed ` + strings.Repeat("x ", size/2) + `"]`,
		"fields":    header + `[1,"m",""` + strings.Repeat(",0", size/2) + `]`,
		"a command": `{"version":2,"command":"` + strings.Repeat("x ", size/2) + `"}`,
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Replay{Recording: strings.NewReader(recording), Catalog: catalog}.Run()
		runtime.ReadMemStats(&after)
		if times := (after.TotalAlloc - before.TotalAlloc) / size; err != nil || times > 12 {
			t.Errorf("%s allocated %d times its size, with %v", name, times, err)
		}
	}
}
