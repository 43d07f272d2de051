#!/bin/sh
# Stands for any program. It says how it was run, and ends after $NAP seconds with the status $CODE.
# With $HOLD it then waits for a line, and naps again each time that it is resumed.
nap() { if [ -n "${NAP-}" ]; then sleep "$NAP" && echo napped; fi; }

echo "ran:${0##*/}:$*:${AW_SOCKET:+wrapped}:"
nap
if [ -n "${HOLD-}" ]; then
  trap 'resumed=1; nap' CONT
  echo holding
  while resumed='' && ! read -r _ && [ -n "$resumed" ]; do :; done
fi
exit "${CODE:-0}"
