# Makes an installed agent's plain name run under aw wrap, unless the name is a function of the user's.
__aw_wrap_if_new() {
  if (( ! ${+functions[$1]} )) && whence -p $1 >/dev/null; then
    functions[$1]="command aw wrap $1"' "$@"'
  fi
}

# Puts aw wrap into the user's function. It fails if the function is left alone.
__aw_wrap_function() {
  local old=$functions[$1] new
  new=$(command aw add-wrap zsh function $1 "$old") || return
  [[ $new != "$old" ]] || return 0
  # Under RC_QUOTES, zsh prints 'it''s' as 'it's'.
  [[ $rc_quotes == off || $old != *\'*\'*\'* ]] || return
  # A file that is shared with bash may have been read under `emulate sh`, which splits an unquoted variable.
  # A function that is defined again would lose that, and zsh does not tell which functions have it.
  [[ ${functions_source[$1]:-zsh} == *(zsh|/.z)* || $old != *[[:space:]]\$[^\(\']* ]] || return
  functions[$1]=$new
}

# Puts aw wrap into the user's alias. It fails if the alias is left alone.
__aw_wrap_alias() {
  local new
  new=$(command aw add-wrap zsh alias $1 "$aliases[$1]") && aliases[$1]=$new
}

__aw_wrap_agents() {
  local rc_quotes=${options[rcquotes]} agent
  emulate -L zsh
  setopt no_aliases
  for agent in $__aw_agents; do
    if { (( ${+functions[$agent]} )) && ! __aw_wrap_function $agent } || { (( ${+aliases[$agent]} )) && ! __aw_wrap_alias $agent }; then
      export AW_LEFT_ALONE=${AW_LEFT_ALONE:+$AW_LEFT_ALONE }$agent
    fi
    __aw_wrap_if_new $agent
  done
} 2>/dev/null

__aw_wrap_agents
