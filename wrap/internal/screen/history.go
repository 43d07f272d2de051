package screen

// MaxHistory is how many lines are kept once they have scrolled off the main screen.
const MaxHistory = 500

// history is a ring of rows. A row that scrolls off is exchanged for the oldest one, so nothing is copied.
type history struct {
	rows   []row
	oldest int
}

// exchange keeps a row and returns a spare one of the same width.
func (h *history) exchange(gone row) row {
	if len(h.rows) < MaxHistory {
		h.rows = append(h.rows, gone)
		return newRow(len(gone.cells))
	}
	spare := h.rows[h.oldest]
	h.rows[h.oldest], h.oldest = gone, (h.oldest+1)%MaxHistory
	if len(spare.cells) != len(gone.cells) {
		return newRow(len(gone.cells))
	}
	return spare
}

func (h *history) forget() { *h = history{} }

// Above returns up to n of the lines that have scrolled off the top, oldest first.
func (s *Screen) Above(n int) []string {
	s.parsePostponed()
	h := &s.grid.history
	var lines []string
	for i := max(0, len(h.rows)-max(n, 0)); i < len(h.rows); i++ {
		lines = append(lines, s.grid.clusters.text(h.rows[(h.oldest+i)%len(h.rows)].cells))
	}
	return lines
}
