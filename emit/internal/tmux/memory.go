package tmux

import (
	"maps"
	"slices"

	"aw/emit/internal/board"
)

// memory is what is remembered of the whole server. It is stored in the option @aw_memory, and holds no message.
type memory struct {
	Notices board.Notices `json:"notices,omitzero"`
	// Greeted lists the process ids of the clients whose terminals have said that they have glue.
	Greeted []int `json:"greeted,omitempty"`
	// Tours has each client's tour, by its process id.
	Tours map[int]*board.Tour `json:"tours,omitempty"`
	// Places has the place that each private key goes to.
	Places []place `json:"places,omitempty"`
	// Due is the time of the next timer in tmux, in Unix milliseconds.
	Due int64 `json:"due,omitempty"`
	// Awake is the channel of wait-for on which the program that keeps the machine awake waits.
	Awake string `json:"awake,omitempty"`
}

func (m *memory) tour(c client) *board.Tour {
	if m.Tours == nil {
		m.Tours = map[int]*board.Tour{}
	}
	if m.Tours[c.pid] == nil {
		m.Tours[c.pid] = &board.Tour{}
	}
	return m.Tours[c.pid]
}

// greet notes that a client's terminal has glue.
func (v *view) greet(tty string) {
	if c, ok := v.client(tty); ok && !v.isGreeted(c) {
		v.memory.Greeted = append(v.memory.Greeted, c.pid)
	}
}

func (v *view) isGreeted(c client) bool { return slices.Contains(v.memory.Greeted, c.pid) }

// storeMemory forgets the clients that have left.
func (u *update) storeMemory() {
	m := &u.view.memory
	hasLeft := func(pid int) bool {
		return !slices.ContainsFunc(u.view.clients, func(c client) bool { return c.pid == pid })
	}
	m.Greeted = slices.DeleteFunc(m.Greeted, hasLeft)
	maps.DeleteFunc(m.Tours, func(pid int, _ *board.Tour) bool { return hasLeft(pid) })
	if text := encode(m); text != u.view.storedMemory {
		u.commands.add("set-option", "-g", "@aw_memory", text)
	}
}
