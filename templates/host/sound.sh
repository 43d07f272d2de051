#!/bin/sh
# Plays the desktop's sound for a message with the first player that works.
sound=/usr/share/sounds/freedesktop/stereo/message-new-instant.oga
exec 2>/dev/null
afplay /System/Library/Sounds/Glass.aiff || canberra-gtk-play -i message-new-instant || pw-play "$sound" || paplay "$sound"
