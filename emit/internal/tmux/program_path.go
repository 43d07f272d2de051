package tmux

// Program is how a terminal's glue can run aw, as tmux does.
func Program() string { return ownProgram() }
