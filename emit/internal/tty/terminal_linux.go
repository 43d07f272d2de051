package tty

import "math"

// unbrokenWrite is the longest write that no other can land inside. Linux locks a tty for the whole of a write.
const unbrokenWrite = math.MaxInt
