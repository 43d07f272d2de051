package screen

// IsAlternate says that the program draws on the alternate screen, so the history is not of what it shows.
func (s *Screen) IsAlternate() bool {
	s.parsePostponed()
	return s.grid.alternate
}
