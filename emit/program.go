package emit

import "aw/emit/internal/tmux"

// Program is the path by which another program can run this aw, even after an upgrade. It is empty in a program that only imports aw.
func Program() string { return tmux.Program() }
