package engine

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"time"

	"aw/emit"
	"aw/wrap/internal/track"
)

// NewEpisodePrefix returns a start for the ids of episodes that no other run will have.
func NewEpisodePrefix() string { return fmt.Sprintf("%012x-", rand.Uint64()>>16) }

// InfoOf returns the record that announces a status.
func InfoOf(status track.Status, agent, episodePrefix string) emit.Info {
	info := emit.Info{
		State: status.State, Agent: agent, Episode: episodePrefix + strconv.Itoa(status.Episode), Since: status.Since.Unix(),
		Worked: int64(status.Worked.Round(time.Second).Seconds()), Message: status.Message, Kind: string(status.Kind),
		Background: status.Background, Fresh: status.Fresh,
	}
	if strings.EqualFold(info.Message, agent) {
		info.Message = "" // Some status reports only sign themselves.
	}
	if !status.Until.IsZero() {
		info.Until = status.Until.Unix()
	}
	return info
}

// Current returns the record of the present state. Its title, and what Label adds, may be newer than the last change's.
// It has no state before the first change.
func (e *Engine) Current() emit.Info { return e.info(e.tracker.Status()) }

func (e *Engine) info(status track.Status) emit.Info {
	info := InfoOf(status, e.config.Agent, e.config.EpisodePrefix)
	// What an inner producer has announced is one episode, however many wrappers pass it on.
	if inner := e.inner.last; inner.State == status.State && inner.Episode != "" && isStateWord(status) {
		info.Episode = inner.Episode
	} else if e.restarts > 0 {
		info.Episode += "." + strconv.Itoa(e.restarts)
	}
	if e.config.Label != nil {
		e.config.Label(&info)
	}
	info.Title, info.Message = e.task.title(info), e.reply.message(status, info.Message)
	if status.State == emit.Done && info.Message == info.Title && !isStateWord(status) {
		info.Message = "" // Some status reports repeat the title.
	}
	if inner := e.inner.last; e.Yields() && inner.Agent != "" { // The work is done elsewhere, as beyond ssh.
		info.Title, info.Project, info.Branch = inner.Title, inner.Project, inner.Branch
	}
	return info.Clean()
}
