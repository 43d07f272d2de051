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

func (e *Engine) info(status track.Status) emit.Info {
	info := InfoOf(status, e.config.Agent, e.config.EpisodePrefix)
	// What an inner producer has announced is one episode, however many wrappers pass it on.
	if inner := e.inner.last; inner.State == status.State && inner.Episode != "" && strings.HasPrefix(status.Reason, "state:") {
		info.Episode = inner.Episode
	} else if e.restarts > 0 {
		info.Episode += "." + strconv.Itoa(e.restarts)
	}
	if e.config.Label != nil {
		e.config.Label(&info)
	}
	return info.Clean()
}
