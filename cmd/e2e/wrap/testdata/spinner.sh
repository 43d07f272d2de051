#!/bin/sh
# An agent with no rules of its own. After a line it works until the file "finish" exists, and draws a lot meanwhile.
box() { printf '\033[H\033[2J%s\n\n──────────\n> \n──────────\033[A\033[3G' "$1"; }
padding=$(printf '%01000d' 0 | sed "s/0/$(printf '\033')[0m/g")
box "ready $$"
read -r _
step=0
until [ -e finish ]; do
  step=$((step + 1))
  box "$padding⠋ Thinking $step"
  sleep 0.05
done
box 'Worked for 1s'
read -r _
