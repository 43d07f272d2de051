package detect

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"aw/wrap/internal/screen"
)

// The answers that are not an option's number.
const (
	Yes = "yes"
	No  = "no"
)

// Answering says how one kind of dialog is laid out, and which keys answer it. Its patterns read the screen's lines as they are.
type Answering struct {
	ID string `toml:"id"`
	// Match tells this kind of dialog from the others, by the text from its top down.
	Match Pattern `toml:"match"`
	// Top matches where the dialog begins. The first match counts, so that text inside a dialog cannot pass for its top.
	Top Pattern `toml:"top"`
	// Cut matches a dialog that hides a part of what it asks for.
	Cut Pattern `toml:"cut"`
	// Ignore matches a part of a line that changes by itself, or with the window's width.
	Ignore Pattern `toml:"ignore"`

	// Option matches one option. It has a group named label, and may have groups named number and chosen.
	Option Pattern `toml:"option"`
	// Next moves the highlight. Without it, an option is chosen by typing its number.
	Next Keypress `toml:"next"`
	// Skip matches the label of an option that does not close the dialog, such as one that takes text.
	Skip Pattern `toml:"skip"`
	// YesOption and NoOption match the labels of the options that approve this once, and that refuse.
	YesOption Pattern `toml:"yes_option"`
	NoOption  Pattern `toml:"no_option"`
	// YesKeys and NoKeys do the same whichever option is highlighted.
	YesKeys []Keypress `toml:"yes"`
	NoKeys  []Keypress `toml:"no"`

	Source string `toml:"-"`
}

// Form is a dialog on the screen that the rules know how to answer.
type Form struct {
	*Answering
	// TopRow is its first row. It is 0 for a dialog that begins above the screen.
	TopRow int
	// Cols is the width of the screen.
	Cols int
	// IsCut says that the screen does not show all that it asks for.
	IsCut   bool
	Options []Option
	// Request is its text above the options, without spaces and frames. It stays the same while the user moves among them.
	Request string
	// Words is the same down to the last option, and Text is that with each word in its row and column.
	Words, Text string
	// Below is the rest of the screen, where something may tick.
	Below string
}

// Option is one choice in a form.
type Option struct {
	// Number is 0 if it shows none.
	Number int
	Label  string
	// Row and Column are the place of the label.
	Row, Column int
	// Marked says that it has the mark of the highlighted option.
	Marked bool

	numberColumn int
}

// CanAnswer says that the agent's rules have keys for some dialog. The generic rules never have.
func (r *Reader) CanAnswer() bool { return r.own != nil && len(r.own.Answers) > 0 }

// Form finds a dialog that can be answered, or returns nil. It goes by the text alone, and changes nothing.
func (r *Reader) Form(snap screen.Snapshot) *Form {
	if !r.CanAnswer() {
		return nil
	}
	rows := r.own.Layout.dialogRows(snap)
	end := len(snap.Lines)
	for end > 0 && snap.Lines[end-1] == "" {
		end--
	}
	start := end - len(rows)
	lines := snap.Lines[start:end]
	text := strings.Join(lines, "\n")
	for i := range r.own.Answers {
		if form := r.own.Answers[i].read(text, lines, rows); form != nil {
			form.Cols = snap.Cols
			form.moveDown(start)
			return form
		}
	}
	return nil
}

// ShowsForm says that a form is on the screen, and is not merely quoted over the prompt.
func (r *Reader) ShowsForm(snap screen.Snapshot) bool {
	if r.Form(snap) == nil {
		return false
	}
	_, hasPrompt := r.own.Layout.findPrompt(snap)
	return !hasPrompt
}

func (a *Answering) read(text string, lines []string, rows []row) *Form {
	if !a.Match.matches(text) {
		return nil
	}
	f := &Form{Answering: a, IsCut: true}
	if top := a.Top.re().FindStringIndex(text); top != nil {
		f.TopRow = strings.Count(text[:top[0]], "\n")
		text = strings.Join(lines[f.TopRow:], "\n")
		f.IsCut = a.Cut.matches(text)
	}
	f.Options = a.options(lines, f.TopRow)
	if !a.Match.matches(text) || a.Option.isSet() && len(f.Options) == 0 {
		return nil
	}
	firstOption, below := len(lines), len(lines)
	if len(f.Options) > 0 {
		firstOption, below = f.Options[0].Row, f.Options[len(f.Options)-1].Row+1
	}
	var words, placed strings.Builder
	for y := f.TopRow; y < below; y++ {
		r := rows[y]
		if a.Ignore.matches(lines[y]) {
			r = row{text: unframe(a.Ignore.re().ReplaceAllString(lines[y], ""))}
		}
		if words.WriteString(lettersOf(r.text)); y < firstOption {
			f.Request = words.String()
		}
		fmt.Fprintf(&placed, "%d %s\n", r.start, r.text)
	}
	f.Words, f.Text, f.Below = words.String(), placed.String(), strings.Join(lines[below:], "\n")
	return f
}

func (f *Form) moveDown(rows int) {
	f.TopRow += rows
	for i := range f.Options {
		f.Options[i].Row += rows
	}
}

// lettersOf drops what a window of another width would change: spaces, and the characters of frames.
func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r >= '─' && r <= '▟' {
			return -1
		}
		return r
	}, text)
}

// options reads the last list on the screen from its end, because a command above it may hold lines that look like options.
func (a *Answering) options(lines []string, top int) []Option {
	var found []Option
	for y := len(lines) - 1; y >= top && a.Option.isSet(); y-- {
		inRow := a.optionsInRow(lines[y], y)
		switch {
		case len(found) == 0:
			found = inRow
		case found[0].Number == 1, found[0].Number == 0 && len(inRow) == 0:
			return found
		case found[0].Number == 0:
			found = append(inRow, found...)
		case len(inRow) == 1 && inRow[0].Number == found[0].Number-1 && inRow[0].numberColumn == found[0].numberColumn:
			found = append(inRow, found...)
		}
	}
	if len(found) > 0 && found[0].Number > 1 {
		return nil
	}
	return found
}

func (a *Answering) optionsInRow(line string, y int) (options []Option) {
	pattern := a.Option.re()
	for _, match := range pattern.FindAllStringSubmatchIndex(line, -1) {
		part := func(name string) (before, text string) {
			if i := pattern.SubexpIndex(name); i >= 0 && match[2*i] >= 0 {
				return line[:match[2*i]], line[match[2*i]:match[2*i+1]]
			}
			return "", ""
		}
		beforeLabel, label := part("label")
		beforeNumber, digits := part("number")
		_, mark := part("chosen")
		number, _ := strconv.Atoi(digits)
		options = append(options, Option{
			Number: number, Label: label, Row: y, Column: screen.Width(beforeLabel), Marked: mark != "",
			numberColumn: screen.Width(beforeNumber + digits),
		})
	}
	return options
}

// Answers lists all that the form takes: Yes, No and the numbers of its options.
func (f *Form) Answers() []string {
	words := []string{Yes, No}
	for _, option := range f.Options {
		words = append(words, strconv.Itoa(option.Number))
	}
	return slices.DeleteFunc(words, func(word string) bool {
		keys, option := f.WayTo(word)
		return keys == "" && option < 0
	})
}

// WayTo says how an answer is given: by some keys, or else by Enter on the option at an index. With no way, it returns "" and -1.
func (f *Form) WayTo(word string) (keys string, option int) {
	fits := func(o Option) bool { return o.Number > 0 && strconv.Itoa(o.Number) == word && !f.Skip.matches(o.Label) }
	switch word {
	case Yes:
		keys, fits = bytesOf(f.YesKeys), func(o Option) bool { return f.YesOption.matches(o.Label) }
	case No:
		keys, fits = bytesOf(f.NoKeys), func(o Option) bool { return f.NoOption.matches(o.Label) }
	}
	switch i := slices.IndexFunc(f.Options, fits); {
	case keys != "" || i < 0:
		return keys, -1
	case f.Next.Bytes != "":
		return "", i
	case f.Options[i].Number > 0 && f.Options[i].Number < 10: // The first of two digits would choose another option.
		return strconv.Itoa(f.Options[i].Number), -1
	}
	return "", -1
}
