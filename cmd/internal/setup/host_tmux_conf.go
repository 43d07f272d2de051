package setup

import (
	"regexp"
	"strings"
)

const (
	tmuxLoad = `if command -v aw >/dev/null; then aw gen tmux 2>/dev/null | tmux source-file -; fi; true`
	tmuxLine = "run-shell '" + widerPath + "; " + tmuxLoad + "'"
	// loneLineMark ends the line where it stands without a block.
	loneLineMark = " # Added by aw install."
)

// tmuxLoader is the line of tmux.conf that loads the glue. It usually stands in a block.
//
// Some configs, such as Oh my tmux!, also run their own comments as a shell script, and a block's marks would become part of it.
// Such a script has to skip the tmux commands. So there the line stands alone, directly after the last of them.
type tmuxLoader struct{ block }

func newTmuxLoader() tmuxLoader {
	return tmuxLoader{block{
		target: "tmux", byHand: `\baw gen tmux\b`, rejectsCR: true,
		body: func(string) string { return tmuxLine }, earlier: "run-shell '" + tmuxLoad + "'",
	}}
}

func (l tmuxLoader) add(text string) (string, error) {
	withoutBlock, err := l.block.remove(text, nil)
	end, isScript := lastCommandOfScript(withoutBlock)
	switch {
	case err != nil || !isScript:
		return l.block.add(text)
	case l.isByHand(withoutBlock):
		return withoutBlock, nil
	}
	return withoutBlock[:end] + lastEOL(withoutBlock) + tmuxLine + loneLineMark + withoutBlock[end:], nil
}

func (l tmuxLoader) remove(text string, before *string) (string, error) {
	loneLine := regexp.MustCompile(`(^|\r?\n)run-shell '.*aw gen tmux.*'` + regexp.QuoteMeta(loneLineMark))
	return l.block.remove(loneLine.ReplaceAllString(text, ""), before)
}

func (l tmuxLoader) inspect(text string) (bool, error) {
	withoutBlock, err := l.block.remove(text, nil)
	if _, isScript := lastCommandOfScript(withoutBlock); err == nil && isScript && withoutBlock != text {
		return true, mildFault("its comments seem to be also a script, which aw's marks may break")
	}
	return l.block.inspect(text)
}

// lastCommandOfScript returns where the last tmux command ends, if the config seems to be a script too.
// A wrong guess does no harm, as the line works in any config.
func lastCommandOfScript(text string) (end int, isScript bool) {
	const (
		hereDocument = `^#.*<<-?\s*['"\\]?\w`
		dispatch     = `^#.*\$\{?[@*1]`
		readsItself  = `^[ \t]*[^#\s].*(\|\s*\S*sh\b|\b(eval|sh|bash|zsh|cut|sed|awk|grep|tail|perl|python3?|ruby)\s.*(\.conf|CONF|current_file))`
	)
	if !regexp.MustCompile(`(?m)` + hereDocument + `|` + dispatch + `|` + readsItself).MatchString(strings.TrimPrefix(text, bom)) {
		return 0, false
	}
	offset, continues := 0, false
	for line := range strings.Lines(text) {
		code := strings.TrimSpace(strings.TrimPrefix(line, bom))
		if continues || code != "" && code[0] != '#' {
			end, continues = offset+len(strings.TrimRight(line, "\r\n")), strings.HasSuffix(code, `\`)
		}
		offset += len(line)
	}
	return end, end > 0 && !continues
}
