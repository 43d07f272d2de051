package setup

import (
	"errors"
	"regexp"
	"strings"
)

// edit is one thing that aw keeps in a file.
type edit interface {
	// id tells the edits of one file apart in the record.
	id() string
	// add returns the text with the edit in place and up to date.
	add(text string) (string, error)
	// remove undoes add. before is the text as it last was without the edit, if that is on record.
	remove(text string, before *string) (string, error)
	// inspect reports whether the edit is there, and what is wrong with it.
	inspect(text string) (present bool, fault error)
}

// summarizer is an edit whose lines would crowd the rest of a preview off the screen.
type summarizer interface {
	// summary has a line for what is removed and one for what is added, if anything is.
	summary(before, after string) (removed, added []string)
}

// step is an edit in its place.
type step struct {
	path string
	edit edit
	undo bool
}

func (s step) recordKey() string { return s.path + " " + s.edit.id() }

const errEarlierForm = mildFault("an earlier aw wrote it, and it does not look for aw beyond the PATH")

var errOutOfDate = errors.New("it is out of date")

// mildFault is a fault in spite of which the glue works.
type mildFault string

func (f mildFault) Error() string { return string(f) }

// manualFault is a fault that installing again does not mend.
type manualFault struct{ fault, cure string }

func (f manualFault) Error() string { return f.fault }

// ownFile is a file that aw writes whole.
type ownFile struct {
	generate func() (string, error)
}

func (ownFile) id() string { return "file" }

// isOwn goes by what each generated file says of itself at its top.
func isOwn(text string) bool {
	return regexp.MustCompile(`\baw(?: gen | install|'s glue)`).MatchString(text[:min(len(text), 400)])
}

func (f ownFile) add(text string) (string, error) {
	if text != "" && !isOwn(text) {
		return "", errors.New("aw needs this name for a file of its own, and did not write this one; rename it")
	}
	fresh, err := f.generate()
	// Git may check the file out with CRLF.
	if strings.ReplaceAll(text, "\r\n", "\n") == fresh {
		return text, err
	}
	return fresh, err
}

func (ownFile) remove(text string, _ *string) (string, error) {
	if isOwn(text) {
		return "", nil
	}
	return text, nil
}

func (f ownFile) inspect(text string) (bool, error) {
	fresh, err := f.add(text)
	if err == nil && fresh != text {
		err = errors.New("it was written by another version of aw, or before the config changed")
	}
	return isOwn(text), err
}
