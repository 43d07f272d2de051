#!/bin/sh
# A far sh reads this if aw is not on the PATH there. ssh with a command reads no profile, so its PATH is short.
PATH=$PATH:$HOME/.local/bin:$HOME/bin:$HOME/go/bin:$HOME/.nix-profile/bin:/opt/homebrew/bin:/usr/local/bin
exec aw serve
