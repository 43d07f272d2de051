#!/bin/sh
# Stands in for systemd-inhibit: notes when a hold begins and ends.
while [ "${1#--}" != "$1" ]; do shift; done
printf + >>"$HOME/holds"
"$@"
printf -- - >>"$HOME/holds"
