package gen

import (
	"time"

	"aw/emit"
	"aw/templates"
)

// NoticeOptions gives the options to aw's own reader, which announces states where no terminal's glue does.
func (o HostOptions) NoticeOptions() (options emit.NoticeOptions) {
	n := o.Notices
	for state, wanted := range map[emit.State]bool{emit.Waiting: n.Waiting, emit.Error: n.Error, emit.Limited: n.Limited, emit.Done: n.Done} {
		if n.Enabled && wanted {
			options.States = append(options.States, state)
		}
	}
	seconds := func(count int) time.Duration { return time.Duration(count) * time.Second }
	options.DoneWorked, options.DoneLasts = seconds(n.DoneWorkedS), seconds(n.DoneLastsS)
	options.PaneGap, options.MaxPerMinute, options.RemindAfter = seconds(n.PaneGapS), n.MaxPerMinute, seconds(n.RemindAfterS)
	script := func(name string, wanted bool) string {
		if !wanted {
			return ""
		}
		text, _ := templates.FS.ReadFile(name) // It is built in.
		return string(text)
	}
	options.Command = n.Command
	options.BannerScript, options.MacBannerScript = script("host/desktop.sh", true), script("wezterm/banner.applescript", true)
	options.SoundScript, options.AwakeScript = script("host/sound.sh", n.Sound), script("host/awake.sh", o.KeepAwake.Enabled)
	return options
}
