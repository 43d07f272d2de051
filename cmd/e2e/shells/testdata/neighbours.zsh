preexec() { echo "before:$1:" }
after() { echo "after:$?:" }
precmd_functions+=(after)
