#!/bin/sh
# Forbids both of aw's processes any new thread, as a full limit on processes does. Then it floods at each Enter.
prlimit --nproc=1 --pid "$PPID" && prlimit --nproc=1 --pid "$(ps -o ppid= -p "$PPID" | tr -d ' ')" || exit 1
echo ready $$
while read -r line; do
	yes "$(printf '\033]7501;state=working\033\\\033[Hhello')" | head -n 20000
	printf '\033]7501;state=blocked\033\\got %s.\n' "$line"
done
