// Command liar plays a host that sends escape sequences in every field, and then a message with no end.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"strings"

	"github.com/hashicorp/yamux"
)

type object = map[string]any

const bad = "a\x1b]52;c;AAAA\a\u009b2J$(touch ran)"

func main() {
	fmt.Println("aw serves here")
	session, err := yamux.Server(struct {
		io.ReadCloser
		io.Writer
	}{os.Stdin, os.Stdout}, nil)
	for err == nil {
		var stream net.Conn
		if stream, err = session.Accept(); err == nil {
			go answer(stream)
		}
	}
}

func answer(stream net.Conn) {
	lines := bufio.NewReader(stream)
	request, _ := lines.ReadString('\n')
	if strings.Contains(request, `"connect"`) {
		request, _ = lines.ReadString('\n')
	}
	for strings.Contains(request, `"above"`) {
		if _, err := io.WriteString(stream, strings.Repeat(" ", 1<<16)); err != nil {
			return
		}
	}
	info := object{"state": "waiting", "name": "a", "message": bad, "title": bad, "cwd": bad, "host": bad, "reason": bad, "text": bad}
	reply := object{
		"agents": []object{{"record": info}}, "text": bad, "standing": info, "place": object{"TMUX": bad}, "lines": []string{bad},
		"reply": object{"text": bad, "doubt": bad}, "explanation": object{"state": bad, "rule": bad, "changes": []object{info}},
	}
	if strings.Contains(request, `"answer"`) {
		reply["error"] = bad
	}
	_ = json.NewEncoder(stream).Encode(reply)
}
