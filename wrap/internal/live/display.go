package live

import (
	"sync/atomic"
	"time"

	"aw/emit"
	"aw/wrap/internal/journal"
	"aw/wrap/internal/keys"
)

// Display runs the reader of a terminal that has no glue. It is called on the relay's own path,
// so a fault in it is caught, and ends only the reader. A nil Display does nothing.
type Display struct {
	reader *emit.Reader
	failed atomic.Bool
	// decoder belongs to the relay's input loop.
	decoder keys.Decoder
}

// ShowWith makes the wrapper the terminal's reader. Call it before Start, and have the relay tell the result what passes.
func (w *Wrapper) ShowWith(reader *emit.Reader) *Display {
	w.display = &Display{reader: reader, decoder: keys.Decoder{Replied: reader.Replied}}
	return w.display
}

func (d *Display) do(work func(*emit.Reader)) {
	if d != nil && !d.failed.Load() && !journal.Guard("reader", func() { work(d.reader) }) {
		d.failed.Store(true)
		journal.Guard("reader", d.reader.Leave)
	}
}

// Starting comes before the agent's first output.
func (d *Display) Starting() { d.do((*emit.Reader).Starting) }

// Heard takes a sequence of the agent's.
func (d *Display) Heard(sequence []byte) { d.do(func(r *emit.Reader) { r.Heard(sequence) }) }

// Replied takes a reply to the reader's queries.
func (d *Display) Replied(reply []byte) { d.do(func(r *emit.Reader) { r.Replied(reply) }) }

func (d *Display) show(info emit.Info) { d.do(func(r *emit.Reader) { r.Show(info) }) }

func (d *Display) input(p []byte) {
	d.do(func(r *emit.Reader) {
		d.decoder.Read(time.Now(), p, func(key keys.Key) {
			switch key.Kind {
			case keys.FocusIn, keys.FocusOut:
				r.Focused(key.Kind == keys.FocusIn)
			case keys.View:
			default:
				r.Touched(!key.Kind.OnlyLooks())
			}
		})
	})
}

// leave sends a last notice that is due, and gives the tab back.
func (d *Display) leave() {
	d.do(func(r *emit.Reader) {
		finishes(stepWithin, r.Flush)
		r.Leave()
		finishes(3*stepWithin, r.Flush) // A name that is not taken off a tab of Zellij now would stay.
	})
}
