#!/bin/sh
# Has each of this user's wrappers announce its state again. Its socket's name starts with its process id.
exec 2>/dev/null
folder=${XDG_RUNTIME_DIR:+$XDG_RUNTIME_DIR/aw}
for socket in "${folder:-/tmp/aw-$(id -u)}"/[1-9]*.sock; do
  name=${socket##*/}
  [ -S "$socket" ] && kill -s WINCH "${name%%-*}"
done
