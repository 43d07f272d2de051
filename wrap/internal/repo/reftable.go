package repo

import (
	"bytes"
	"encoding/hex"
	"path/filepath"
	"slices"
	"strings"
)

// The kinds of value that a reftable gives a ref. The fourth, 0, deletes it.
const (
	objectValue = 1
	tagValue    = 2
	linkValue   = 3
)

// reftableHead returns what the file HEAD would hold. The newest table that names HEAD decides.
func reftableHead(dir string) string {
	for _, name := range slices.Backward(strings.Fields(string(readStart(filepath.Join(dir, "tables.list"))))) {
		if head := headIn(readStart(filepath.Join(dir, filepath.Base(name)))); head != "" {
			return head
		}
	}
	return ""
}

// headIn looks for HEAD at the start of a table. Refs are sorted, so only a few, such as AUTO_MERGE, can come before it.
func headIn(table []byte) string {
	in := cursor(table)
	header, idSize := in.take(24), 20
	if !bytes.HasPrefix(header, []byte("REFT")) {
		return ""
	}
	if header[4] == 2 && string(in.take(4)) == "s256" {
		idSize = 32
	}
	block := in.take(4)
	if block == nil || block[0] != 'r' {
		return ""
	}
	// A block's length counts from the start of the file. It ends with a list of offsets, and their count.
	if end := int(block[1])<<16 | int(block[2])<<8 | int(block[3]); end >= 2 && end <= len(table) {
		offsets := int(table[end-2])<<8 | int(table[end-1])
		in = in.take(end - 2 - 3*offsets - (len(table) - len(in)))
	}
	for name := ""; len(in) > 0 && name < "HEAD"; {
		kept, sizeAndKind := in.number(), in.number()
		name = name[:min(kept, len(name))] + string(in.take(sizeAndKind>>3))
		in.number() // This says when the ref was set.
		var value string
		switch kind := sizeAndKind & 7; kind {
		case objectValue, tagValue:
			value = hex.EncodeToString(in.take(kind * idSize))
		case linkValue:
			value = "ref: " + string(in.take(in.number()))
		}
		if name == "HEAD" && in != nil {
			return value
		}
	}
	return ""
}

// cursor is the unread part of a table. It becomes nil once more has been asked for than there is.
type cursor []byte

func (c *cursor) take(size int) (taken []byte) {
	if size < 0 || size > len(*c) {
		*c = nil
		return nil
	}
	taken, *c = (*c)[:size], (*c)[size:]
	return taken
}

// number reads git's varint, in which each further byte also adds one.
func (c *cursor) number() int {
	for n := -1; n < 1<<40; {
		b := c.take(1)
		if b == nil {
			break
		}
		if n = (n+1)<<7 | int(b[0]&0x7f); b[0] < 0x80 {
			return n
		}
	}
	*c = nil
	return 0
}
