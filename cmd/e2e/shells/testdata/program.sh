#!/bin/sh
# Stands for any program. It says how it was run, and ends after $NAP seconds with the status $CODE.
echo "ran:${0##*/}:$*:${AW_SOCKET:+wrapped}:"
if [ -n "${NAP-}" ]; then sleep "$NAP"; fi
if [ -n "${HOLD-}" ]; then
  echo holding
  read -r _
fi
exit "${CODE:-0}"
