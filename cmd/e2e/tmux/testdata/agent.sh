#!/bin/sh
# Asks a question, runs the answer and goes on working. Its parent is the wrapper's second process.
echo $PPID >leader
printf '\033]7501;state=blocked\007'
read -r answer
eval "$answer"
printf '\033]7501;state=working\007'
touch answered
exec cat
