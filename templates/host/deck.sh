#!/bin/sh
# Runs the deck of the aw at $1, tells the glue how it ended, and waits until the glue has put the tab back.
# A terminal that the Dock has started lacks Homebrew's folders, where tmux may be.
PATH=$PATH:${1%/*}:/opt/homebrew/bin:/usr/local/bin
# The terminal may have been started from a tmux, but this pane is in none.
unset TMUX TMUX_PANE
trap : INT QUIT
"$1" top --once
case $? in
  0 | 129 | 130 | 143) outcome=Y2xvc2Vk ;; # closed
  *) outcome=ZmFpbGVk ;;                   # failed
esac
# The first byte ends any sequence that a crash has cut short.
printf '\030\033]1337;SetUserVar=aw_deck=%s\007' "$outcome"
read -r _
exit 0
