package agents

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

type object = map[string]any

func sendEvents(w http.ResponseWriter, events ...object) {
	time.Sleep(time.Second) // A model thinks.
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], data)
	}
}

// claudeModel stands in for Anthropic's API: it calls one tool, and once that has run it replies.
func claudeModel(tool string, input object, reply string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model    string
			Tools    []any
			Messages json.RawMessage
		}
		if r.URL.Path != "/v1/messages" || json.NewDecoder(r.Body).Decode(&request) != nil {
			http.NotFound(w, r)
			return
		}
		block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": reply}, "end_turn"
		if len(request.Tools) > 0 && !strings.Contains(string(request.Messages), `"tool_result"`) {
			arguments, _ := json.Marshal(input)
			block, stop = object{"type": "tool_use", "id": "toolu_1", "name": tool, "input": object{}}, "tool_use"
			delta = object{"type": "input_json_delta", "partial_json": string(arguments)}
		}
		usage, id := object{"input_tokens": 1, "output_tokens": 1}, fmt.Sprint("msg_", time.Now().UnixNano())
		sendEvents(w,
			object{"type": "message_start", "message": object{"id": id, "role": "assistant", "model": request.Model, "content": []any{}, "usage": usage}},
			object{"type": "content_block_start", "index": 0, "content_block": block},
			object{"type": "content_block_delta", "index": 0, "delta": delta},
			object{"type": "content_block_stop", "index": 0},
			object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
			object{"type": "message_stop"})
	}
}

// codexModel stands in for OpenAI's API. It replies to a last prompt that holds a text, and fails on any other.
func codexModel(wanted, reply string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []json.RawMessage }
		if json.NewDecoder(r.Body).Decode(&request) != nil || len(request.Input) == 0 || !strings.Contains(string(request.Input[len(request.Input)-1]), wanted) {
			http.Error(w, `{"error":{"type":"invalid_request_error","message":"That is no change."}}`, http.StatusBadRequest)
			return
		}
		item := object{"type": "message", "id": "msg_1", "role": "assistant", "phase": "final_answer", "content": []object{{"type": "output_text", "text": reply}}}
		sendEvents(w,
			object{"type": "response.created", "response": object{"id": "resp_1"}},
			object{"type": "response.output_item.done", "item": item},
			object{"type": "response.completed", "response": object{"id": "resp_1"}})
	}
}
