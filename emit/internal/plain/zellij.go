package plain

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"

	"aw/emit/internal/journal"
)

// These versions are written as Zellij's reply has them.
const (
	zellijNamesTabs       = 4400
	zellijFocusesPanes    = 4401
	zellijHearsOuterFocus = 4500
)

// zellijPane reaches a pane of Zellij through its command line.
type zellijPane struct {
	session, id string
	version     func() int
	// note tells the other wrappers of the session what this pane shows. It counts while it is locked.
	note  *os.File
	shown zellijNote
}

// zellijNote is what one pane contributes to the name of its tab.
type zellijNote struct {
	Pane  string `json:"pane"`
	Badge string `json:"badge"`
	Rank  int    `json:"rank"`
}

// zellijAt returns nil if the place is in no Zellij of this machine.
func zellijAt(p Place) *zellijPane {
	if p["ZELLIJ_SESSION_NAME"] == "" || p["ZELLIJ_PANE_ID"] == "" {
		return nil
	}
	return &zellijPane{session: p["ZELLIJ_SESSION_NAME"], id: p["ZELLIJ_PANE_ID"], version: sync.OnceValue(zellijVersion)}
}

func zellijVersion() int {
	var major, minor, patch int
	out, _ := run("zellij", "--version")
	_, _ = fmt.Sscanf(out, "zellij %d.%d.%d", &major, &minor, &patch) // One that cannot be read counts as old.
	return (major*100+minor)*100 + patch
}

func (r *Reader) zellijPane() *zellijPane {
	if r.worker.zellij == nil {
		r.worker.zellij = zellijAt(r.Place())
	}
	return r.worker.zellij
}

func (z *zellijPane) action(args ...string) (string, error) {
	return run(append([]string{"zellij", "--session=" + z.session, "action"}, args...)...)
}

func (z *zellijPane) hearsOuterFocus() bool { return z.version() >= zellijHearsOuterFocus }

// isFocused says that some client has its keys in the pane.
func (z *zellijPane) isFocused() bool {
	clients, _ := z.action("list-clients")
	for line := range strings.Lines(clients) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[1] == "terminal_"+z.id {
			return true
		}
	}
	return false
}

func selectInZellij(p Place) error {
	switch z := zellijAt(p); {
	case z == nil:
		return errNoWay
	case z.isFocused():
		return nil
	case z.version() < zellijFocusesPanes:
		return errors.New("before 0.44.1, Zellij has no way to go to a pane")
	default:
		if _, err := z.action("focus-pane-id", "terminal_"+z.id); err != nil {
			return err
		}
		if !z.isFocused() {
			return fmt.Errorf("no terminal shows its session; run zellij attach %s", z.session)
		}
		return nil
	}
}

// folder holds the notes of the session's wrappers, and the names that they have given to its tabs.
func (z *zellijPane) folder() (string, error) {
	dir, err := journal.MakeFolder()
	if err != nil {
		return "", err
	}
	host, _ := os.Hostname() // Machines may share a home.
	dir = filepath.Join(dir, "zellij", url.PathEscape(z.session+"@"+host))
	return dir, os.MkdirAll(dir, 0o700)
}

// show puts the pane's glyph into the name of its tab, or takes it out.
func (z *zellijPane) show(v view) {
	note := zellijNote{}
	if v.State != "" {
		note = zellijNote{z.id, v.still, v.reading.State.Spec().Rank}
	}
	if note != z.shown && z.version() >= zellijNamesTabs && z.rollUp(note) == nil {
		z.shown = note
	}
}

// rollUp files this pane's note, and then names each tab of the session after its panes' notes.
func (z *zellijPane) rollUp(note zellijNote) error {
	dir, err := z.folder()
	if err != nil {
		return err
	}
	ledger, err := openLocked(filepath.Join(dir, "tabs"), syscall.LOCK_EX)
	if err != nil {
		return err
	}
	defer ledger.Close()
	if z.note == nil {
		if z.note, err = openLocked(filepath.Join(dir, strconv.Itoa(os.Getpid())+".note"), syscall.LOCK_EX); err != nil {
			return err
		}
	}
	if err := rewrite(z.note, note); err != nil {
		return err
	}
	given := map[int]givenName{}
	_ = json.NewDecoder(ledger).Decode(&given) // It is empty at first.
	given, err = z.nameTabs(liveNotes(dir), given)
	if note == (zellijNote{}) {
		err = errors.Join(err, os.Remove(z.note.Name()), z.note.Close())
		z.note = nil
	}
	return errors.Join(err, rewrite(ledger, given))
}

// givenName is what aw has done to the name of a tab.
type givenName struct {
	Badge string `json:"badge"`
	// Own is the name that it had before.
	Own string `json:"own"`
}

type zellijListed struct {
	ID       int    `json:"id"`
	IsPlugin bool   `json:"is_plugin"`
	TabID    int    `json:"tab_id"`
	TabName  string `json:"tab_name"`
}

func (z *zellijPane) nameTabs(notes []zellijNote, before map[int]givenName) (map[int]givenName, error) {
	var panes []zellijListed
	list, err := z.action("list-panes", "--json")
	if err = cmp.Or(err, json.Unmarshal([]byte(list), &panes)); err != nil {
		return before, err
	}
	names, highest := map[int]string{}, map[int]zellijNote{}
	for _, p := range panes {
		names[p.TabID] = p.TabName
		for _, note := range notes {
			if !p.IsPlugin && note.Pane == strconv.Itoa(p.ID) && note.Rank > highest[p.TabID].Rank {
				highest[p.TabID] = note
			}
		}
	}
	given := map[int]givenName{}
	for tab, name := range names {
		own, wanted := name, name
		if old, isOurs := before[tab]; isOurs {
			own = strings.TrimPrefix(name, old.Badge+" ")
		}
		if wanted = own; highest[tab].Badge != "" {
			given[tab], wanted = givenName{highest[tab].Badge, own}, highest[tab].Badge+" "+own
		}
		if wanted != name {
			if _, failure := z.action("rename-tab", "--tab-id", strconv.Itoa(tab), "--", wanted); failure != nil {
				err, given[tab] = failure, before[tab]
			}
		}
	}
	return given, err
}

// liveNotes removes the notes of wrappers that have died.
func liveNotes(dir string) (notes []zellijNote) {
	files, _ := os.ReadDir(dir)
	for _, file := range slices.DeleteFunc(files, func(f os.DirEntry) bool { return filepath.Ext(f.Name()) != ".note" }) {
		path := filepath.Join(dir, file.Name())
		if dead, err := openLocked(path, syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
			_, _ = os.Remove(path), dead.Close()
			continue
		}
		var note zellijNote
		if text, err := os.ReadFile(path); err == nil && json.Unmarshal(text, &note) == nil {
			notes = append(notes, note)
		}
	}
	return notes
}

func openLocked(path string, how int) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), how); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func rewrite(file *os.File, value any) error {
	text, _ := json.Marshal(value) // Strings and numbers cannot fail.
	_, err := file.WriteAt(text, 0)
	return cmp.Or(err, file.Truncate(int64(len(text))))
}

// TidyUp takes the glyph of a wrapper that was killed out of the name of its Zellij tab.
func TidyUp() {
	z := zellijAt(Place{"ZELLIJ_SESSION_NAME": os.Getenv("ZELLIJ_SESSION_NAME"), "ZELLIJ_PANE_ID": os.Getenv("ZELLIJ_PANE_ID")})
	if z != nil && z.version() >= zellijNamesTabs {
		_ = z.rollUp(zellijNote{}) // There is nobody left to tell.
	}
}
