package tmux

import "os"

// Hears says that what this process announces goes to one of the server's panes. It is what ownPane will find,
// as far as that can be told without waiting for tmux.
func (s *Server) Hears() bool {
	first, direct := s.paneProcessOf(os.Getpid())
	return direct || !isOtherTerminal("") && (first != 0 || isPaneTerm(os.Getenv("TERM")))
}
