setopt autocd

# >>> aw zsh >>>
if [ -n "${ZSH_VERSION-}" ] && command -v aw >/dev/null 2>&1; then eval "$(aw gen zsh --wrap-agents)"; fi
# <<< aw zsh <<<
