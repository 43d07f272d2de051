#!/bin/sh
# Writes its two arguments, each after an Enter.
stty -echo
echo drawn
read -r _
printf %s "$1"
read -r _
printf %s "$2"
read -r _
