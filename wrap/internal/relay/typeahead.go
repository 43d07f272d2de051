package relay

import (
	"bytes"
	"cmp"

	"golang.org/x/sys/unix"
	"golang.org/x/term"
)

// makeRawKeepingKeys is makeRaw that returns what was typed ahead, as the keys that would type it again.
func (t *Terminal) makeRawKeepingKeys(modes unix.Termios) (keys []byte, err error) {
	if modes.Lflag&unix.ICANON == 0 {
		return nil, t.makeRaw()
	}
	if t.cooked, err = term.GetState(stdin); err != nil {
		return nil, err
	}
	// On Linux, going raw turns a waiting Ctrl-D into NUL. So the key is switched off, and the waiting lines are read
	// first. Each Ctrl-D then comes as an empty read on Linux, and as its own byte on macOS.
	eof := modes.Cc[unix.VEOF]
	if err := setEOFKey(disabledKey); err != nil {
		return nil, err
	}
	keys = readWaitingLines(eof)
	if err := cmp.Or(t.makeRaw(), setEOFKey(eof)); err != nil {
		return nil, err
	}
	unfinished, _ := readWaiting()
	if modes.Iflag&unix.ICRNL != 0 { // An Enter that came after the terminal went raw is not yet translated.
		unfinished = bytes.ReplaceAll(unfinished, []byte{'\r'}, []byte{'\n'})
	}
	return append(keys, unfinished...), nil
}

func setEOFKey(key byte) error {
	modes, err := modesOf(stdin)
	if err != nil {
		return err
	}
	modes.Cc[unix.VEOF] = key
	return unix.IoctlSetTermios(stdin, setTermios, modes)
}

func readWaitingLines(eof byte) (keys []byte) {
	for len(keys) < inputSize {
		line, ok := readWaiting()
		if !ok {
			break
		}
		if len(line) > 0 {
			keys = append(keys, line...)
			continue
		}
		// In the middle of a line, it takes two Ctrl-D to end the input.
		if len(keys) > 0 && keys[len(keys)-1] != '\n' && keys[len(keys)-1] != eof {
			keys = append(keys, eof)
		}
		keys = append(keys, eof)
	}
	return keys
}

func readWaiting() ([]byte, bool) {
	if ready, _ := waitFor(stdin, toRead, noFD, 0); !ready {
		return nil, false
	}
	buffer := make([]byte, inputSize)
	n, err := unix.Read(stdin, buffer)
	return buffer[:max(n, 0)], err == nil
}
