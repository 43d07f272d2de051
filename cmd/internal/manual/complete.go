package manual

import (
	"fmt"
	"slices"
	"strings"

	"aw/emit"

	"github.com/alecthomas/kong"
)

// Choice is a word that could be typed.
type Choice struct{ Word, Help string }

// Answer is what the word being typed can be.
type Answer struct {
	Choices []Choice
	Files   bool
	// Command is the number, from 1, of the word at which another program's command line starts.
	Command int
}

// Words is an answer of choices that need no help.
func Words(words ...string) (answer Answer) {
	for _, word := range words {
		answer.Choices = append(answer.Choices, Choice{Word: word})
	}
	return answer
}

// String is what the completion scripts read: "files", "command N", or "words" and then WORD, a tab and help on each line.
func (a Answer) String() string {
	switch {
	case a.Files:
		return "files\n"
	case a.Command > 0:
		return fmt.Sprintf("command %d\n", a.Command)
	}
	lines := "words\n"
	for _, choice := range a.Choices {
		lines += emit.Line(choice.Word, 200) + "\t" + strings.TrimSuffix(emit.Line(choice.Help, 200), ".") + "\n"
	}
	return lines
}

// Values tells what an argument or a flag of a command can be.
type Values func(*kong.Node, *kong.Value) Answer

// Complete answers for the last of the words that follow the program's name.
func Complete(app *kong.Application, words []string, values Values) Answer {
	if len(words) == 0 {
		words = []string{""}
	}
	at := position{node: app.Node}
	last := len(words) - 1
	for i, word := range words {
		if argument := at.argument(); at.flag == nil && argument != nil && argument.Passthrough && !at.isFlag(word) {
			return Answer{Command: i + 1}
		}
		if i < last {
			at.pass(word)
		}
	}
	answer := at.answer(words[last], values)
	answer.Choices = slices.DeleteFunc(answer.Choices, func(c Choice) bool { return !strings.HasPrefix(c.Word, words[last]) })
	return answer
}

// position is how far a command line has got.
type position struct {
	node *kong.Node
	// flag is waiting for its value.
	flag       *kong.Flag
	arguments  int
	flagsEnded bool
}

func (p *position) isFlag(word string) bool { return !p.flagsEnded && strings.HasPrefix(word, "-") }

func (p *position) flagNamed(name string) *kong.Flag {
	for _, flag := range slices.Concat(p.node.AllFlags(true)...) {
		if name == "--"+flag.Name || name == "-"+string(flag.Short) {
			return flag
		}
	}
	return nil
}

// argument is the one that comes next, if any.
func (p *position) argument() *kong.Value {
	all := p.node.Positional
	switch {
	case p.arguments < len(all):
		return all[p.arguments]
	case len(all) > 0 && all[len(all)-1].IsCumulative():
		return all[len(all)-1]
	}
	return nil
}

func (p *position) pass(word string) {
	child := slices.IndexFunc(p.node.Children, func(n *kong.Node) bool { return n.Name == word })
	switch {
	case p.flag != nil:
		p.flag = nil
	case word == "--":
		p.flagsEnded = true
	case p.isFlag(word):
		if flag := p.flagNamed(word); flag != nil && !flag.IsBool() {
			p.flag = flag
		}
	case child >= 0:
		p.node = p.node.Children[child]
	default:
		p.arguments++
	}
}

func (p *position) answer(typed string, values Values) Answer {
	of := func(value *kong.Value) Answer {
		if value.Enum != "" {
			return Words(value.EnumSlice()...)
		}
		return values(p.node, value)
	}
	name, _, joined := strings.Cut(typed, "=")
	switch {
	case p.flag != nil:
		return of(p.flag.Value)
	case p.isFlag(typed) && joined && p.flagNamed(name) != nil:
		choices := of(p.flagNamed(name).Value).Choices
		for i := range choices {
			choices[i].Word = name + "=" + choices[i].Word
		}
		return Answer{Choices: choices}
	case p.isFlag(typed):
		return Answer{Choices: p.flags()}
	case p.argument() != nil:
		return of(p.argument())
	}
	return Answer{Choices: p.commands()}
}

func (p *position) flags() (choices []Choice) {
	for _, flag := range slices.Concat(p.node.AllFlags(true)...) {
		choices = append(choices, Choice{"--" + flag.Name, flag.Help})
		if flag.Tag.Negatable != "" {
			choices = append(choices, Choice{"--no-" + flag.Name, "The opposite of --" + flag.Name})
		}
	}
	return choices
}

func (p *position) commands() (choices []Choice) {
	for _, child := range p.node.Children {
		if !child.Hidden && p.arguments == 0 {
			choices = append(choices, Choice{child.Name, child.Help})
		}
	}
	return choices
}
