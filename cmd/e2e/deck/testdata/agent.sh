#!/bin/sh
# An agent that reports its own state (OSC 7501). Each line that it reads is a state and, optionally, a message.
stty -echo
printf 'screen of %s\n\033]7501;state=idle\007' "$1"
while read -r state message; do
	printf '%s says %s\n' "$1" "$message"
	printf '\033]7501;state=%s:msg=%s\007' "$state" "$(printf %s "$message" | base64 | tr -d '\n')"
done
