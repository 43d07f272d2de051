package live

import (
	"context"
	"reflect"
	"sync"
	"time"

	"aw/wrap/internal/control"
)

// viewEvery is the least time between two views for one client.
const viewEvery = 100 * time.Millisecond

// viewers are the clients that follow the screen. Each has a channel that is signalled when the screen may have changed.
type viewers struct{ sync.Map }

func (v *viewers) tell() {
	v.Range(func(changed, _ any) bool {
		signal(changed.(chan struct{}))
		return true
	})
}

// WatchView sends the screen, and again whenever it has changed, until ctx ends or the agent exits.
func (w *Wrapper) WatchView(ctx context.Context, send func(control.View) error) error {
	changed := make(chan struct{}, 1)
	w.viewers.Store(changed, nil)
	defer w.viewers.Delete(changed)
	for last := (control.View{}); ; time.Sleep(viewEvery) {
		view, ended := last, false
		if err := w.do(answerWithin, func(r *run) { view, ended = r.view(last), r.ended }); err != nil {
			return err
		}
		if ended {
			return control.ErrExited
		}
		if !reflect.DeepEqual(view, last) {
			if err := send(view); err != nil {
				return err
			}
		}
		select {
		case <-changed:
			last = view
		case <-ctx.Done():
			return nil
		}
	}
}

// view returns the screen. While a frame is half drawn, it returns the last view.
func (r *run) view(last control.View) control.View {
	if !r.isReading() || last.Lines != nil && r.engine.Typing(r.now).MidFrame {
		return last
	}
	view := control.View{Dialog: r.describeDialog()}
	view.Lines, view.Width = r.engine.Styled()
	return view
}
