package gen

import (
	"time"

	"aw/emit"
)

// ReaderOptions gives the options to the wrapper, which is the reader in a terminal that has no glue.
func (o HostOptions) ReaderOptions() emit.ReaderOptions {
	type readerLook = struct {
		Frames []string
		Color  string
	}
	looks := map[string]readerLook{}
	for name, l := range o.looks() {
		looks[name] = readerLook{l.Frames, l.Color}
	}
	return emit.ReaderOptions{
		Notices: o.NoticeOptions(), Looks: looks,
		SpinnerFrame: time.Duration(o.Tabs.SpinnerMS) * time.Millisecond, SeenDelay: time.Duration(o.Seen.DelayMS) * time.Millisecond,
	}
}
