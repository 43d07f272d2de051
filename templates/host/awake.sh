#!/bin/sh
# Keeps the machine awake until the standard input has a line, or ends.
# It returns at once: the holder stays behind on the pipe.
exec 3<&0
if command -v caffeinate >/dev/null; then
  caffeinate -i head -n 1 <&3 >/dev/null &
else
  systemd-inhibit --what=idle:sleep --who=aw --why='An agent or a command is at work' head -n 1 <&3 >/dev/null &
fi
