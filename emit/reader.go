package emit

import "aw/emit/internal/plain"

// Reader shows an agent's state in a terminal that has no glue: in the title, in notices, and in what else the terminal can do.
type Reader = plain.Reader

// ReaderOptions say how a Reader does that. Package gen makes them from the user's config.
type ReaderOptions = plain.Options

// ReaderDescription says what a Reader would do in this terminal.
type ReaderDescription = plain.Description

// TerminalOverrides are the tables [terminals.NAME] of the config file.
type TerminalOverrides = plain.Overrides

// Place says where the agent of a Reader is, and knows the terminal's way of going there.
type Place = plain.Place

// NewReader returns nil where a terminal's glue or tmux is the reader, and in a dumb terminal.
// Call it before any of the agent's output is written.
func NewReader(options ReaderOptions, link plain.Link) *Reader { return plain.NewReader(options, link) }

// TidyAfterReader undoes what a Reader of this pane has done outside the terminal, once its process has been killed.
func TidyAfterReader() { plain.TidyUp() }
