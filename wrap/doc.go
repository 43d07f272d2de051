// Package wrap runs an agent on a PTY, works out its state and announces it. It also lets other processes
// report to, ask and drive the agents that are running, and replays recordings.
//
// Importing this package can take a program over. Run starts the program a second time, under a special name, to lead
// the agent's session. In that second process the package's init function does that job and exits, so main never runs.
//
// The work is done in the packages under internal:
//
//	relay     carries the bytes between the terminal and the agent
//	engine    turns events into states, with screen, detect and track
//	live      runs the engine beside the relay
//	control   is the socket: messages, server and client
//	report    delivers hooks and aw state
package wrap
