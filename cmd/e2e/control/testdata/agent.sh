#!/bin/sh
# A line-by-line agent. "slow" works until the file "go" exists, "ask" wants approval, "run CMD" runs a command,
# "crash" fails, and anything else is answered after a moment.
while printf '> ' && IFS= read -r line; do
  case $line in
    slow)
      until [ -e go ]; do sleep 0.05; done
      sleep 1
      ;;
    ask)
      printf 'Delete it? [y/N] '
      read -r answer
      echo "$answer" >>answers
      ;;
    run\ *) sh -c "${line#run }" ;;
    crash) exit 7 ;;
    *) sleep 1 ;;
  esac
  printf 'reply to %s\n' "$line"
done
