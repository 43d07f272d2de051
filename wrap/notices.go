package wrap

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"time"

	"aw/wrap/internal/journal"
)

const (
	glueLog   = "glue.jsonl"
	focusFile = "focus"
	// resetSuffix makes the dot of a limit that has reset an episode of its own.
	resetSuffix = ":reset"
)

// Notice is a line of the file in which the glue notes what it has seen and notified.
type Notice struct {
	// T is in Unix seconds.
	T       float64 `json:"t"`
	Episode string  `json:"episode"`
	// Event is seen, unread, notified or held; Reason says why a notice was held.
	Event  string `json:"event"`
	State  string `json:"state,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// Notices returns all that the glue has noted, oldest first.
func Notices() []Notice { return journal.Read[Notice](glueLog) }

func readSeen() map[string]bool {
	seen := map[string]bool{}
	for _, notice := range Notices() {
		if notice.Episode != "" && (notice.Event == "seen" || notice.Event == "unread") {
			seen[notice.Episode] = notice.Event == "seen"
		}
	}
	return seen
}

func (a Agent) seenKey() string {
	if a.hasReset() {
		return a.Episode + resetSuffix
	}
	return a.Episode
}

// MarkSeen notes that the user has looked at the agent's episode. It needs only Info.
func (a Agent) MarkSeen() error {
	if a.Episode == "" {
		return nil
	}
	a.Seen = false
	return journal.Append(glueLog, Notice{T: float64(time.Now().Unix()), Episode: a.seenKey(), Event: "seen", State: string(a.Shown())})
}

// FocusPending says that no glue has yet taken the last RequestFocus.
func FocusPending() bool {
	dir, _ := journal.MakeFolder()
	_, err := os.Stat(filepath.Join(dir, focusFile))
	return err == nil
}

// RequestFocus asks the terminal's glue to go to the agent's pane. The token in a private file shows the glue
// that the variable was not merely printed.
func (a Agent) RequestFocus() error {
	dir, err := journal.MakeFolder()
	if err != nil {
		return err
	}
	token := rand.Text()
	if err := os.WriteFile(filepath.Join(dir, focusFile), []byte(token), 0o600); err != nil {
		return err
	}
	_, err = a.ask(2*answerWithin, request{Op: askFocus, Text: token})
	return err
}
