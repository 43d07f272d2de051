package tmux

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"aw/emit/internal/board"
	"aw/emit/internal/protocol"
)

// A private key is an escape sequence that a terminal's glue types into a client. It is the only way to a tmux across ssh.
// Its text has no digit, letter or Enter, so that one which reaches another program cannot answer a dialog.

// These are aw's slots in tmux's option user-keys, which has a thousand. The fixed keys come first, and then one for each place.
const firstSlot, lastSlot = 800, 999

// fixedKey is a private key that does not depend on a pane.
type fixedKey struct {
	text, hook string
	// unasked says that the glue sends it by itself, and so perhaps in the middle of the user's own keys.
	unasked bool
}

func fixedKeys() []fixedKey {
	return []fixedKey{{"<:", "back", false}, {"<;", "seen-here", true}, {"<<", "unread-here", false}, {"<=", "hello", true}}
}

// place is a pane, and the private key that leads on to a pane of the tmux inside it, if there is one.
type place struct {
	Pane   string `json:"pane"`
	Inside string `json:"inside,omitempty"`
}

func placeOf(r board.Record) place { return place{r.ID, r.Key} }

func keySequence(text string) string { return "\x1b[=" + text + "~" }

// spell writes a number in binary, with characters that a key may hold.
func spell(n int) string {
	return strings.NewReplacer("0", ":", "1", ";").Replace(strconv.FormatInt(int64(n), 2))
}

// keyPrefix keeps this server's keys apart from those of a tmux inside it or around it.
func (v *view) keyPrefix() string { return spell(v.pid) }

// keyTo returns what follows the prefix in the key to a place, or "" if there is none.
func (m *memory) keyTo(to place) string {
	if i := slices.Index(m.Places, to); i >= 0 {
		return "=" + spell(i)
	}
	return ""
}

// takesPrivateKeys says that tmux would act on them. It would pass them on to a pane, or complain, otherwise.
func (c client) takesPrivateKeys() bool { return c.usesRootTable && !c.has("read-only") }

// bindPrivateKeys gives a key to each place that has an agent or needs the user. A key is bound once,
// and goes to another place after its own has closed.
func (u *update) bindPrivateKeys() {
	m := &u.view.memory
	var wanted []place
	for _, p := range u.view.distinctPanes() {
		for _, e := range p.entries() {
			if e.State != protocol.Running && e.Frame == "" {
				wanted = append(wanted, placeOf(e.Record))
			}
		}
	}
	if len(wanted) == 0 || ownProgram() == "" {
		return
	}
	bound := len(m.Places)
	for _, to := range wanted {
		if slices.Contains(m.Places, to) {
			continue
		}
		free := slices.IndexFunc(m.Places, func(old place) bool {
			return u.view.pane(old.Pane) == nil || old.Inside != "" && !slices.Contains(wanted, old)
		})
		if free >= 0 {
			m.Places[free] = to
		} else if firstSlot+len(fixedKeys())+len(m.Places) <= lastSlot {
			m.Places = append(m.Places, to)
		}
	}
	if !u.view.hasPrivateKeys {
		bound, u.view.hasPrivateKeys = 0, true
		u.commands.add("set-option", "-g", "@aw_private_keys", "1")
		u.guardPrompts()
		for i, key := range fixedKeys() {
			u.bindPrivateKey(firstSlot+i, key)
		}
	}
	for i := bound; i < len(m.Places); i++ {
		u.bindPrivateKey(firstSlot+len(fixedKeys())+i, fixedKey{text: m.keyTo(m.Places[i]), hook: "go " + strconv.Itoa(i)})
	}
}

func (u *update) bindPrivateKey(slot int, key fixedKey) {
	u.storeFirst = true
	name, run := "User"+strconv.Itoa(slot), "run-shell -b "+Quote(hookCall(key.hook+" #{q:client_tty}"))
	u.commands.add("set-option", "-s", fmt.Sprintf("user-keys[%d]", slot), keySequence(u.view.keyPrefix()+key.text))
	u.commands.add("bind-key", "-T", "root", name, run)
	if key.unasked {
		// tmux would take the user's Escape just before the key for Meta, and would spend their prefix on it.
		u.commands.add("bind-key", "-T", "root", "M-"+name, "send-keys Escape; "+run)
		u.commands.add("bind-key", "-T", "prefix", name, run+"; switch-client -T prefix")
	}
}
