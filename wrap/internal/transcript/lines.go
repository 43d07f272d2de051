package transcript

import (
	"bufio"
	"bytes"
	"io"
	"iter"
	"os"
)

const (
	// maxRead is how much of a file's end is read.
	maxRead    = 64 << 20
	firstBlock = 64 << 10
)

// backwards yields a file's whole lines, from the last.
func backwards(file *os.File) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		size, _ := file.Seek(0, io.SeekEnd)
		var rest []byte
		for start := size; start > 0 && size-start < maxRead; {
			// The block grows with a long line, so that the line is not copied over and over.
			length := min(start, int64(max(firstBlock, len(rest))))
			start -= length
			block := make([]byte, length, int(length)+len(rest))
			if _, err := file.ReadAt(block, start); err != nil {
				return
			}
			for rest = append(block, rest...); len(rest) > 0; {
				cut := bytes.LastIndexByte(rest, '\n')
				if cut < 0 && start > 0 {
					break
				}
				if line := rest[cut+1:]; len(line) > 0 && !yield(line) {
					return
				}
				rest = rest[:max(cut, 0)]
			}
		}
	}
}

func firstLine(file *os.File) []byte {
	line, _ := bufio.NewReader(io.NewSectionReader(file, 0, maxRead)).ReadBytes('\n')
	return line
}
