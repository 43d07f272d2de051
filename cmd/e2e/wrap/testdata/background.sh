#!/bin/sh
# Works without the terminal until the file "go" exists, then reads a line.
echo ready $$
# A subshell forks: dash would vfork, and a stop in the middle of that is never reported.
(until [ -e go ]; do (sleep 0.05); done) &
wait
echo worked on
read -r line
echo "read $line."
