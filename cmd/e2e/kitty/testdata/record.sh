#!/bin/sh
# Stands for a program that the glue starts: writes down its name and arguments.
printf '%s|' "${0##*/}" "$@" >>"$HOME/ran"
