package emit

import (
	"aw/emit/internal/protocol"
	"aw/emit/internal/tty"
)

const maxLabel, maxMessage = protocol.MaxLabel, protocol.MaxMessage

// ErrNoTerminal says that neither this process nor an ancestor has a terminal.
var ErrNoTerminal = tty.ErrNoTerminal

type terminal = tty.Terminal

var (
	errStalled                                = tty.ErrStalled
	findTerminal, openTerminal, deviceNumber  = tty.Find, tty.Open, tty.DeviceNumber
	readProcess, ended, inherited, executable = tty.ReadProcess, tty.Exited, tty.Getenv, tty.Executable
	sequences                                 = protocol.Encode
)
