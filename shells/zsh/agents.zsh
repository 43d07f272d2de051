# Makes an installed agent's plain name run under aw wrap, unless the name is a function of the user's.
__aw_wrap_if_new() {
  if (( ! ${+functions[$1]} )) && whence -p $1 >/dev/null; then
    functions[$1]="command aw wrap $1"' "$@"'
  fi
}

# The user's own function or alias stays, with aw wrap put where it starts the program itself.
__aw_wrap_agents() {
  emulate -L zsh
  setopt no_aliases
  local agent new
  for agent in $__aw_agents; do
    if (( ${+functions[$agent]} )); then
      new=$(command sed -E $__aw_add_wrap <<<$functions[$agent]) && [[ $new != $functions[$agent] ]] && functions[$agent]=$new
    fi
    if (( ${+aliases[$agent]} )); then
      new=$(command sed -E $__aw_add_wrap <<<$aliases[$agent]) && aliases[$agent]=$new
    fi
    __aw_wrap_if_new $agent
  done
}

__aw_wrap_agents
