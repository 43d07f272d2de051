#!/bin/sh
# Makes the state folder $1 and its journal, for the user alone, and removes the reports of WezTerms that have ended.
exec 2>/dev/null
umask 077
mkdir -p "$1/terminals" && : >>"$1/glue.jsonl" || exit
for report in "$1"/terminals/wezterm-*.json; do
  pid=${report##*-}
  kill -0 "${pid%.json}" || rm -f "$report"
done
