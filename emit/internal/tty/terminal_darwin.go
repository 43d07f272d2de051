package tty

// unbrokenWrite is the longest write that no other can land inside. macOS queues 1 KiB of output, calls a tty
// writable while up to 256 bytes are queued, and lets other writers in while one waits for room.
const unbrokenWrite = 700
