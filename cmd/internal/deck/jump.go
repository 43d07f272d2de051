package deck

import (
	"errors"
	"slices"

	"aw/emit"
	"aw/wrap"
)

// ErrNobodyWaits says that there is nowhere to jump to.
var ErrNobodyWaits = errors.New("no agent needs you")

// Neediest picks from a list the agent that needs the user most. If the user is with one of those already, it picks the next.
func Neediest(agents []wrap.Agent) (wrap.Agent, error) {
	needy := slices.DeleteFunc(slices.Clone(agents), func(a wrap.Agent) bool { return a.Shown().Spec().Need == 0 })
	if len(needy) == 0 {
		return wrap.Agent{}, ErrNobodyWaits
	}
	here := slices.IndexFunc(needy, func(a wrap.Agent) bool {
		has, _ := emit.Place(a.Place).Focus()
		return has
	})
	return needy[(here+1)%len(needy)], nil
}
