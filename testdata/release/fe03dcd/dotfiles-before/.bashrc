alias ll="ls -l"
# no newline ends this file