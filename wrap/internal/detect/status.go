package detect

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits of OSC 7501, the Program Status Protocol.
const (
	maxStatusBody    = 4096 - len("\x1b]7501;\a")
	maxStatusKey     = 16
	maxStatusMessage = 2048
	maxStatusTitle   = 192
	maxStatusWord    = 32 // an app, or one part of an id
	maxStatusID      = 128
	maxStatusDepth   = 8
	maxStatusRecords = 256
)

type statusRecord struct {
	state, kind, message string
}

// Statuses keeps a program's OSC 7501 records, by id; "" is the root.
type Statuses struct {
	records map[string]statusRecord
}

// Apply takes a report's body and returns what all records now come to. It drops a malformed report.
func (s *Statuses) Apply(body string) (Report, bool) {
	id, record, ok := parseStatus(body)
	_, known := s.records[id]
	switch {
	case !ok:
		return Report{}, false
	case record.state == "clear":
		maps.DeleteFunc(s.records, func(other string, _ statusRecord) bool {
			return id == "" || other == id || strings.HasPrefix(other, id+"/")
		})
	case !known && id != "" && len(s.records) >= maxStatusRecords:
		return Report{}, false
	case s.records == nil:
		s.records = map[string]statusRecord{id: record}
	default:
		s.records[id] = record
	}
	return s.summary(), true
}

// summary is the root's record, unless a child is blocked or there is only work of children.
func (s *Statuses) summary() Report {
	lead, hasRoot := s.records[""]
	report := Report{Source: FromStatus}
	for _, id := range slices.Sorted(maps.Keys(s.records)) {
		switch child := s.records[id]; {
		case id == "":
		case child.state == "blocked" && lead.state != "blocked":
			lead = child
		case child.state == "working" && hasRoot:
			report.Background++
		case child.state == "working" && lead.state == "":
			lead = child
		}
	}
	report.Says = map[string]Says{
		"": Withdrawn, "idle": Ready, "working": Working, "blocked": Waiting, "done": Done, "error": Error,
	}[lead.state]
	report.Reason, report.Message = "status:"+lead.state, lead.message
	switch {
	case lead.state == "":
		report.Reason = "status:clear"
	case lead.state == "blocked" && lead.kind == "permission":
		report.Kind = Permission
	case lead.state == "blocked" && (lead.kind == "question" || lead.kind == "auth"):
		report.Kind = Question
	}
	return report
}

func parseStatus(body string) (id string, record statusRecord, ok bool) {
	if len(body) > maxStatusBody {
		return "", record, false
	}
	fields := map[string]string{}
	for pair := range strings.SplitSeq(body, ":") {
		key, value, isPair := strings.Cut(pair, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if isPair && len(key) > maxStatusKey {
			return "", record, false
		}
		// A bad id must not be skipped like other bad pairs: the report would then speak for the root.
		if isPair && (key == "id" || madeOf(value, "_.,+/=-")) {
			fields[key] = value
		}
	}
	id, hasID := fields["id"]
	message, messageOK := statusText(fields["msg"], maxStatusMessage)
	_, titleOK := statusText(fields["title"], maxStatusTitle)
	known := slices.Contains([]string{"idle", "working", "blocked", "done", "error", "clear"}, fields["state"])
	ok = known && messageOK && titleOK && len(fields["app"]) <= maxStatusWord && (!hasID || validStatusID(id))
	return id, statusRecord{state: fields["state"], kind: fields["kind"], message: message}, ok
}

func madeOf(text, punctuation string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool {
		return r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(punctuation, r)
	})
}

func validStatusID(id string) bool {
	parts := strings.Split(id, "/")
	return len(id) <= maxStatusID && len(parts) <= maxStatusDepth && !slices.ContainsFunc(parts, func(part string) bool {
		return part == "" || len(part) > maxStatusWord || !madeOf(part, "_.+-")
	})
}

func statusText(encoded string, limit int) (string, bool) {
	text, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	return string(text), err == nil && len(text) <= limit && utf8.Valid(text) && !strings.ContainsFunc(string(text), unicode.IsControl)
}
