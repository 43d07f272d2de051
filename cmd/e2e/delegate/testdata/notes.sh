#!/bin/sh
# An agent that notes what it was started with.
printf '%s|' "$@" "$SECRET" "$TMUX_PANE" >notes
printf '> '
exec cat
