package wezconfig

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"aw/gen/internal/lua"
	"aw/gen/internal/marks"
	"aw/templates"
)

const (
	blockOpen     = "-- >>> aw >>>"
	blockClose    = "-- <<< aw <<<"
	byteOrderMark = "\uFEFF"
)

// Install puts a config between aw's header and footer, in place of any block that it has.
// For "" it returns a new config.
func Install(config string) (string, error) {
	if config == "" {
		return framed(snippet("starter.lua", "\n"), "\n", false), nil
	}
	own, chunk, err := parseOwn(config)
	if err != nil {
		return "", err
	}
	mark, own := cutByteOrderMark(own)
	return mark + framed(own, marks.Newline(own), chunk.Bare), nil
}

// Uninstall undoes Install and Append. It returns "" for a config that they made from nothing.
func Uninstall(config string) (string, error) {
	own, _, err := withoutBlocks(config)
	if err != nil {
		return "", err
	}
	for _, newline := range []string{"\n", "\r\n"} {
		for _, name := range []string{"starter.lua", "forwarder.lua"} {
			if before, found := strings.CutSuffix(own, snippet(name, newline)); found {
				return strings.TrimSuffix(before, newline), nil
			}
		}
	}
	return own, nil
}

// parseOwn reads the user's own part of a config.
func parseOwn(config string) (own string, chunk lua.Chunk, err error) {
	if own, _, err = withoutBlocks(config); err != nil {
		return "", chunk, err
	}
	if chunk, err = parse(own); err != nil {
		// The line number must count aw's lines too, as the user's editor and WezTerm do.
		_, asSaved := parse(config)
		return "", chunk, cmp.Or(asSaved, err)
	}
	return own, chunk, nil
}

func parse(config string) (lua.Chunk, error) {
	if !utf8.ValidString(config) {
		return lua.Chunk{}, errors.New("it is not saved as UTF-8, which WezTerm needs")
	}
	_, source := cutByteOrderMark(config)
	chunk, err := lua.Parse(source)
	if err != nil {
		return chunk, fmt.Errorf("it is not valid Lua (%w); mend that first", err)
	}
	return chunk, nil
}

// withoutBlocks also reports whether the blocks were a header and a footer, rather than one appended block.
func withoutBlocks(config string) (own string, wasFramed bool, err error) {
	pair := marks.Pair{Open: blockOpen, Close: blockClose}
	spans, err := pair.Find(config)
	if len(spans) < 2 {
		return pair.Cut(config, spans), false, err
	}
	// No newline was added above the header.
	own, header := pair.Cut(config, spans[1:]), spans[0]
	return own[:header.Start] + own[min(header.End, len(own)):], true, nil
}

func framed(own, newline string, bare bool) string {
	header, footer := frame("wrapper.lua", newline)
	if bare {
		header = strings.Replace(header, blockClose, "return"+newline+blockClose, 1)
	}
	return header + own + footer
}

// frame returns what a snippet has before and after the user's config. The latter starts with a newline.
func frame(name, newline string) (before, after string) {
	before, after, _ = strings.Cut(snippet(name, newline), "-- CONFIG")
	return before, after
}

func snippet(name, newline string) string {
	text, err := templates.FS.ReadFile("wezterm-config/" + name)
	if err != nil {
		panic(err) // The files are embedded.
	}
	return strings.ReplaceAll(string(text), "\n", newline)
}

func cutByteOrderMark(text string) (mark, rest string) {
	rest = strings.TrimLeft(text, byteOrderMark)
	return text[:len(text)-len(rest)], rest
}
