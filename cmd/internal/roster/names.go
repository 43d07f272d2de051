package roster

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aw/cmd/internal/panes"
	"aw/emit"
)

// ErrNobodyWaits says that there is nowhere to jump to.
var ErrNobodyWaits = errors.New("no agent needs you")

// id gives a pane's name, with that of the pane in a remote tmux behind a slash.
func (s *Spot) id(instance string) string {
	id := s.Tab.Host + instance + ":" + s.Pane.ID
	if inner := s.Record.Tmux; inner != nil {
		id += "/" + inner.Pane
	}
	return strings.ReplaceAll(emit.Line(id, 2*maxLabel), " ", "_")
}

func (s *Spot) longID() string { return s.id("@" + filepath.Base(s.Tab.Instance)) }

// namePanes gives the short id unless two running hosts of one kind have rows.
func namePanes(rows []Row) {
	for _, r := range rows {
		if r.Spot == nil {
			continue
		}
		r.Spot.ID = r.Spot.id("")
		if slices.ContainsFunc(rows, func(other Row) bool {
			return other.Spot != nil && other.Spot.Tab.Host == r.Spot.Tab.Host && other.Spot.Tab.Instance != r.Spot.Tab.Instance
		}) {
			r.Spot.ID = r.Spot.longID()
		}
	}
}

// Find returns the row of a pane's id, in its short or its long form, or else of a name. Of several in one pane it takes the first.
func Find(rows []Row, name string) (row Row, found bool, err error) {
	if i := slices.IndexFunc(rows, func(r Row) bool { return r.Spot == nil && r.PaneID() == name }); i >= 0 && name != "" {
		return rows[i], true, nil
	}
	for _, is := range []func(Row) bool{
		func(r Row) bool { return r.Spot != nil && (r.Spot.id("") == name || r.Spot.longID() == name) },
		func(r Row) bool { return r.Wrapper == nil && r.Name == name },
		func(r Row) bool {
			return r.Wrapper == nil && (strings.EqualFold(r.Label(), name) || r.Branch == name || r.Who() == name)
		},
	} {
		var ids []string
		for _, r := range rows {
			if name != "" && is(r) && !slices.Contains(ids, r.Spot.longID()) {
				if ids = append(ids, r.Spot.longID()); !found {
					row, found = r, true
				}
			}
		}
		if len(ids) > 1 {
			return Row{}, false, fmt.Errorf("%q is ambiguous; give one of: %s", name, strings.Join(ids, ", "))
		} else if found {
			return row, true, nil
		}
	}
	return Row{}, false, nil
}

// Neediest picks from a list the row that needs the user most. If the user is with one of those already, it picks the next.
func Neediest(rows []Row, now time.Time) (Row, error) {
	needy := slices.DeleteFunc(slices.Clone(rows), func(r Row) bool { return !r.Needs(now) })
	if len(needy) == 0 {
		return Row{}, ErrNobodyWaits
	}
	here := slices.IndexFunc(needy, func(r Row) (has bool) {
		if r.Wrapper != nil {
			has, _ = emit.Place(r.Wrapper.Place).Focus()
		}
		return has
	})
	return needy[(here+1)%len(needy)], nil
}

// Count is how many rows show a state.
type Count struct {
	State emit.State
	Rows  int
}

// Tally counts the states that are not at rest, in the order of a list.
func Tally(rows []Row, now time.Time) (counts []Count) {
	specs := emit.States()
	slices.SortStableFunc(specs, func(a, b emit.Spec) int { return cmp.Compare(b.Need, a.Need) })
	for _, spec := range specs {
		count := Count{State: spec.State}
		for _, r := range rows {
			if r.Shown(now) == spec.State {
				count.Rows++
			}
		}
		if count.Rows > 0 && spec.Rank > emit.Idle.Spec().Rank {
			counts = append(counts, count)
		}
	}
	return counts
}

// IsPaneID says that a name has the form of a pane's id.
func IsPaneID(name string) bool {
	host, _, hasPane := strings.Cut(name, ":")
	host, _, _ = strings.Cut(host, "@")
	return hasPane && panes.IsKind(host)
}

// LongID returns the id that names the instance too, if a list has given this one to a row. It is that of the outer pane.
func LongID(rows []Row, id string) string {
	for _, r := range rows {
		if r.PaneID() == id && r.Spot != nil {
			id, _, _ = strings.Cut(r.Spot.longID(), "/")
			break
		}
	}
	return id
}
