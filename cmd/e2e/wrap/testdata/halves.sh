#!/bin/sh
# Its arguments are the two halves of a sequence. It reports a state and writes the first half. At each Enter it
# writes the second and, in the same write, the first again, so its output always ends in the middle.
stty -echo
printf '\033]7501;state=working\033\\%s' "$1"
while read -r _; do
	printf %s "$2$1"
done
