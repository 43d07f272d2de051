alias ll="ls -l"
# no newline ends this file
# >>> aw bash >>>
if [ -n "${BASH_VERSION-}" ] && command -v aw >/dev/null 2>&1; then eval "$(aw gen bash --wrap-agents)"; fi
# <<< aw bash <<<
