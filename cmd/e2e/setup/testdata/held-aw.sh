#!/bin/sh
# Stands in for aw: notes its arguments and input, and then hangs until the test releases it.
printf '%s %s\n' "$*" "$(cat)" >>"$HOME/events"
until [ -e "$HOME/release" ]; do sleep 0.02; done
