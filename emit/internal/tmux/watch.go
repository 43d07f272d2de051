package tmux

// tmux runs no hook for swap-window, respawn-pane or the end of an ssh, but it does redraw the status line.
// So that gets a format which draws nothing, and starts an update when the server is not as the last one left it.
// A change in a session that no client shows is noticed at the next redraw, within status-interval.
const (
	watchInFormat = "#{E:@aw_watch}"
	layoutFormat  = "#{S:/#{W:#{window_id}#{P:-#{pane_pid}" + carrierFormat + "}}}"
	// carrierFormat changes when an ssh that has forwarded a state ends. Only letters are kept, because a shell reads the layout.
	carrierFormat = "#{?@aw_last_path,#{s/[^a-z]//:pane_current_command},}"
)

// watchFormat names the layout in the command, because tmux runs the same command at most once a second.
// It ends the command before, so the update runs in the background.
func watchFormat() string {
	job := "#(: " + layoutFormat + "; (" + hookCall("sync") + ") >/dev/null &)"
	return "#{?#{@aw_lit},#{?#{!=:" + layoutFormat + ",#{@aw_layout}}," + job + ",},}"
}

// armWatch stores what the hooks and the watch compare with. Both rest while no pane has a record.
func (u *update) armWatch() {
	lit := u.view.isLit()
	switch {
	case lit && !u.view.lit:
		u.again = true
		u.commands.add("set-option", "-g", "@aw_lit", "1")
	case !lit && u.view.lit:
		u.commands.add("set-option", "-gu", "@aw_lit")
	}
	if !lit {
		return
	}
	if !u.view.watched {
		u.commands.add("set-option", "-ga", "status-format[0]", watchInFormat)
	}
	if u.view.layout != u.view.storedLayout {
		u.commands.add("set-option", "-g", "@aw_layout", u.view.layout)
	}
}
