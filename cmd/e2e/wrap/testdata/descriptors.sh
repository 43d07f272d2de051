#!/bin/sh
# Uses the descriptors that the test hands on; 4 is the terminal.
echo to-stderr >&2
cat <&3
echo to-terminal >&4
[ "$(tty <&4)" = "$(tty)" ] && echo same-terminal
echo to-nine >&9
exec 9>&-
read -r _
