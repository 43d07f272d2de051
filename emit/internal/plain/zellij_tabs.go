package plain

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"aw/emit/internal/journal"
)

// A tab of Zellij has one name, which the user and the wrappers of all its panes share. So each wrapper files a note
// of what its pane shows, and then names every tab of the session after the notes, while it has their folder locked.

// renameGap is how soon a failure is tried again, and how often a title that keeps changing is passed on.
const renameGap = 5 * time.Second

// zellijNote is what one pane contributes to the name of its tab.
type zellijNote struct {
	Pane  string `json:"pane"`
	Badge string `json:"badge"`
	Rank  int    `json:"rank"`
}

// givenName is what aw has done to the name of a tab.
type givenName struct {
	Name  string `json:"name"`
	Badge string `json:"badge"`
	// Own is the user's name for it.
	Own string `json:"own"`
	// Was is the name before Name, for as long as Zellij has not been seen to take the new one.
	Was string `json:"was,omitempty"`
}

// tabNamer is one wrapper's part in that.
type tabNamer struct {
	// file holds its note, which counts while it is locked.
	file *os.File
	// note and words are what it last tried to show. isShown says that this worked.
	note    zellijNote
	words   string
	isShown bool
	triedAt time.Time
}

// show puts the pane's glyph into the name of its tab, or takes it out. It returns when to be called again, or zero.
func (z *zellijPane) show(v view, now time.Time) (next time.Time) {
	t, note := &z.tab, zellijNote{}
	if v.State != "" {
		note = zellijNote{z.id, v.still, v.reading.State.Spec().Rank}
	}
	switch isSame := note == t.note; {
	case isSame && (note == zellijNote{} || t.isShown && v.words == t.words), z.version() < zellijNamesTabs:
		return next
	case isSame && now.Before(t.triedAt.Add(renameGap)):
		return t.triedAt.Add(renameGap)
	}
	t.note, t.words, t.triedAt = note, v.words, now
	t.isShown = z.rollUp() == nil
	return next
}

// folder has the notes of the session's wrappers, and the names that they have given to its tabs.
func (z *zellijPane) folder(stateFolder string) string {
	host, _ := os.Hostname() // Machines may share a home.
	return filepath.Join(stateFolder, "zellij", url.PathEscape(z.session+"@"+host))
}

func (z *zellijPane) rollUp() error {
	dir, err := journal.MakeFolder()
	if err != nil {
		return err
	}
	dir = z.folder(dir)
	lock, err := lockFolder(filepath.Dir(dir))
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := cmp.Or(os.MkdirAll(dir, 0o700), z.tab.fileNote(dir)); err != nil {
		return err
	}
	ledger, given, notes := filepath.Join(dir, "tabs"), map[int]givenName{}, liveNotes(dir)
	readJSON(ledger, &given)
	for range zellijTries {
		tabs, err := z.tabs(notes)
		if err != nil {
			return err
		}
		if given = z.names(tabs, given); len(given) == 0 {
			_, _ = os.Remove(ledger), os.Remove(dir) // The folder stays if it has a note.
			return nil
		}
		// The ledger comes first, so that the user's name outlives whatever happens next.
		if err := writeJSON(ledger, given); err != nil || !z.rename(tabs, given) {
			return err
		}
	}
	return errors.New("the tab has not taken its name")
}

// rename says whether there was anything to do. The next list shows whether it has worked.
func (z *zellijPane) rename(tabs map[int]zellijTab, given map[int]givenName) (tried bool) {
	for id, name := range given {
		if name.Name != tabs[id].name {
			_, _ = z.action("rename-tab", "--tab-id", strconv.Itoa(id), "--", name.Name)
			tried = true
		}
	}
	return tried
}

func (t *tabNamer) fileNote(dir string) (err error) {
	path := filepath.Join(dir, strconv.Itoa(os.Getpid())+"-"+url.PathEscape(t.note.Pane)+".note")
	switch {
	case t.note == zellijNote{}:
		_, t.file = t.file.Close(), nil // Unlocked, it is removed like that of a wrapper that has died.
		return nil
	case t.file == nil:
		if t.file, err = openLocked(path, os.O_CREATE); err != nil {
			return err
		}
	}
	return writeJSON(path, t.note)
}

// zellijTab is a tab as Zellij lists it, with the highest of its panes' notes.
type zellijTab struct {
	name    string
	panes   int
	highest zellijNote
}

type zellijListed struct {
	ID       int    `json:"id"`
	IsPlugin bool   `json:"is_plugin"`
	TabID    int    `json:"tab_id"`
	TabName  string `json:"tab_name"`
}

func (z *zellijPane) tabs(notes []zellijNote) (map[int]zellijTab, error) {
	var panes []zellijListed
	list, err := z.list("list-panes", "--json")
	if err = cmp.Or(err, json.Unmarshal([]byte(list), &panes)); err != nil {
		return nil, err
	}
	tabs := map[int]zellijTab{}
	for _, p := range panes {
		tab := tabs[p.TabID]
		if tab.name = p.TabName; !p.IsPlugin {
			tab.panes++
		}
		for _, note := range notes {
			if !p.IsPlugin && note.Pane == strconv.Itoa(p.ID) && note.Rank > tab.highest.Rank {
				tab.highest = note
			}
		}
		tabs[p.TabID] = tab
	}
	return tabs, nil
}

// names returns the name that each tab is to have. It leaves out those that have their own, and are to keep it.
func (z *zellijPane) names(tabs map[int]zellijTab, before map[int]givenName) map[int]givenName {
	given := map[int]givenName{}
	for id, tab := range tabs {
		name := givenName{Own: tab.name, Badge: tab.highest.Badge}
		if old, wasOurs := before[id]; wasOurs && (tab.name == old.Name || tab.name == old.Was) {
			name.Own = old.Own
		} else if old.Badge != "" {
			name.Own = strings.TrimPrefix(tab.name, old.Badge+" ") // The user has renamed it.
		}
		if name.Name = name.Own; name.Badge != "" {
			name.Name = name.Badge + " " + z.label(id, tab, name.Own, before[id])
		}
		if name.Name != tab.name {
			name.Was = tab.name
		}
		if name.Name != tab.name || name.Badge != "" {
			given[id] = name
		}
	}
	return given
}

// label is what follows the glyph. Zellij shows a lone pane's title in place of a tab's default name, so aw does too.
func (z *zellijPane) label(id int, tab zellijTab, own string, before givenName) string {
	switch {
	case own != fmt.Sprintf("Tab #%d", id+1) || tab.panes != 1 || z.version() < zellijShowsTitles:
		return own
	case tab.highest.Pane == z.id:
		return z.tab.words
	}
	return cmp.Or(strings.TrimPrefix(before.Name, before.Badge+" "), own) // Only the pane's own wrapper knows the title.
}

// liveNotes removes the notes of wrappers that have gone.
func liveNotes(dir string) (notes []zellijNote) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		if filepath.Ext(path) != ".note" {
			continue
		}
		if dead, err := openLocked(path, 0); err == nil {
			_, _ = os.Remove(path), dead.Close()
			continue
		}
		var note zellijNote
		readJSON(path, &note)
		notes = append(notes, note)
	}
	return notes
}

// lockFolder gives up in time, because the holder may have been stopped.
func lockFolder(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	for deadline := time.Now().Add(commandLimit); ; time.Sleep(20 * time.Millisecond) {
		if lock, err := openLocked(dir, 0); err == nil || time.Now().After(deadline) {
			return lock, err
		}
	}
}

func openLocked(path string, flags int) (*os.File, error) {
	file, err := os.OpenFile(path, flags, 0o600)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// readJSON leaves the value as it is if the file is missing or damaged.
func readJSON(path string, value any) {
	text, _ := os.ReadFile(path)
	_ = json.Unmarshal(text, value)
}

func writeJSON(path string, value any) error {
	text, _ := json.Marshal(value) // Strings and numbers cannot fail.
	return os.WriteFile(path, text, 0o600)
}

// TidyUp takes the glyph of a wrapper that was killed out of the name of its Zellij tab.
func TidyUp() {
	z := zellijAt(Place{"ZELLIJ_SESSION_NAME": os.Getenv("ZELLIJ_SESSION_NAME"), "ZELLIJ_PANE_ID": os.Getenv("ZELLIJ_PANE_ID")})
	dir, err := journal.Folder()
	if z == nil || err != nil {
		return
	}
	if _, err := os.Stat(z.folder(dir)); err == nil {
		_ = z.rollUp() // There is nobody left to tell.
	}
}
