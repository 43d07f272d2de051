#!/bin/sh
# Has each of this user's wrappers announce its state again. The name of a wrapper's socket starts with its process id.
exec 2>/dev/null
LC_ALL=C
folder=/tmp/aw-$(id -u)
# A wrapper uses XDG_RUNTIME_DIR only if it is absolute, the user's own, and short enough for a socket's path.
# shellcheck disable=SC3067 # The sh of Linux and of macOS have -O.
case $XDG_RUNTIME_DIR in
  /*) [ ${#XDG_RUNTIME_DIR} -le 75 ] && [ -O "$XDG_RUNTIME_DIR" ] && folder=$XDG_RUNTIME_DIR/aw ;;
esac
for socket in "$folder"/[1-9]*.sock; do
  name=${socket##*/}
  [ -S "$socket" ] && kill -s WINCH "${name%%-*}"
done
