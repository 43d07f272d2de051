package emit

import "io"

// Pane writes variables to one terminal pane. Its methods may block, so a relay calls them off its own path.
type Pane struct {
	out io.Writer
	tty *terminal
}

// Open finds the terminal of this process, or else of its nearest ancestor that has one.
func Open() (*Pane, error) {
	tty, err := findTerminal()
	if err != nil {
		return nil, err
	}
	return &Pane{out: tty, tty: tty}, nil
}

// NewPane writes to out, which leads to this process's terminal. Each Write holds whole sequences.
func NewPane(out io.Writer) *Pane {
	return &Pane{out: out}
}

// Set writes the variables, or nothing if one of them is not allowed.
func (p *Pane) Set(vars ...Var) error {
	for _, v := range vars {
		if err := v.Check(); err != nil {
			return err
		}
	}
	_, err := p.out.Write(sequences(vars))
	return err
}

// Announce sets aw_info and aw_state. For a record that has Ended it then clears aw_state.
func (p *Pane) Announce(info Info) error {
	vars := info.vars()
	if info.Ended {
		vars = append(vars, Var{Name: "aw_state"})
	}
	return p.Set(vars...)
}

// Close releases the terminal that Open found.
func (p *Pane) Close() error {
	if p.tty == nil {
		return nil
	}
	return p.tty.Close()
}
