#!/bin/sh
# Stands for systemd-inhibit, which needs a logind: the file "awake" tells whether the command still runs.
while [ "${1#--}" != "$1" ]; do shift; done
echo held >"$HOME/awake"
"$@"
echo released >"$HOME/awake"
