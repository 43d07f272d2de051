package setup

import (
	"fmt"

	"aw/cmd/internal/jsonedit"
)

// mute is the setting that switches an agent's own desktop notifications off.
type mute struct {
	setting jsonedit.Path
	off     any
	// optIn, if set, is a setting without which the agent sends none.
	optIn jsonedit.Path
}

func (mute) id() string { return "mute" }

func (m mute) add(text string) (string, error) {
	doc, err := jsonedit.Parse(text)
	if err != nil || doc.Scalar(m.setting) == m.off || m.optIn != nil && doc.Scalar(m.optIn) != true {
		return text, err
	}
	err = doc.Set(m.setting, m.off)
	return doc.Text(), err
}

// remove does nothing without a record of the earlier text, because the user may have muted the agent themselves.
// It also keeps a value that the user has changed since.
func (m mute) remove(text string, before *string) (string, error) {
	then := parseOrNil(before)
	if then == nil {
		return text, nil
	}
	doc, err := jsonedit.Parse(text)
	if err != nil || doc.Scalar(m.setting) != m.off {
		return text, err
	}
	err = doc.Restore(m.setting, then)
	return doc.Text(), err
}

func (m mute) inspect(text string) (bool, error) {
	muted, err := m.add(text)
	return muted == text, err
}

func (m mute) summary(before, after string) (removed, added []string) {
	describe := func(value any) []string {
		if value == nil {
			return nil
		}
		return []string{fmt.Sprintf("%s: %#v\n", m.setting, value)}
	}
	then, now := parseOrNil(&before).Scalar(m.setting), parseOrNil(&after).Scalar(m.setting)
	if then == now {
		return nil, nil
	}
	return describe(then), describe(now)
}
