#!/bin/sh
# Makes and prints the user's private folder for listings, and removes the files of terminals that have ended.
exec 2>/dev/null
umask 077
parent=/tmp/aw-$(id -u)
# shellcheck disable=SC3067 # The sh of Linux and of macOS have -O.
is_own() { [ -d "$1" ] && [ -O "$1" ]; }
case $XDG_RUNTIME_DIR in
  /*) is_own "$XDG_RUNTIME_DIR" && parent=$XDG_RUNTIME_DIR/aw ;;
esac
for folder in "$parent" "$parent/panes"; do
  mkdir "$folder"
  [ ! -L "$folder" ] && is_own "$folder" && chmod 700 "$folder" || exit
done
for file in "$folder"/wezterm-*.json; do
  pid=${file##*-}
  kill -0 "${pid%.json}" || rm -f "$file"
done
printf %s "$folder"
