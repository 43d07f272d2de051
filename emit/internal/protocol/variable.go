package protocol

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
)

// MaxValue is the largest value of a variable, in bytes.
const MaxValue = 16 << 10

const maxName = 64

// Var is one set of a user variable. An empty value clears it.
type Var struct {
	Name, Value string
}

// Check reports a name or a size that the protocol does not allow.
func (v Var) Check() error {
	if v.Name == "" || len(v.Name) > maxName || strings.ContainsFunc(v.Name, notInName) {
		return fmt.Errorf("%q is not a variable name; use 1 to %d of A-Z a-z 0-9 _ . -", v.Name, maxName)
	}
	if len(v.Value) > MaxValue {
		return fmt.Errorf("the value of %s has %d bytes; shorten it to %d or fewer", v.Name, len(v.Value), MaxValue)
	}
	return nil
}

func notInName(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '.' && r != '-'
}

// Encode writes each variable as a sequence of its own, because WezTerm reads only one from a sequence.
func Encode(vars []Var) []byte {
	var out []byte
	for _, v := range vars {
		out = append(out, "\x1b]1337;SetUserVar="+v.Name+"="...)
		out = base64.StdEncoding.AppendEncode(out, []byte(v.Value))
		out = append(out, '\a')
	}
	return out
}

// Passthrough wraps data so that one tmux hands it on to its own terminal.
func Passthrough(data []byte) []byte {
	return slices.Concat([]byte("\x1bPtmux;"), bytes.ReplaceAll(data, []byte("\x1b"), []byte("\x1b\x1b")), []byte("\x1b\\"))
}

// EncodeBothWays is for a receiver that may be a terminal, which needs the plain form, or a tmux, which drops it.
func EncodeBothWays(vars []Var) []byte {
	plain := Encode(vars)
	return slices.Concat(plain, Passthrough(plain))
}
