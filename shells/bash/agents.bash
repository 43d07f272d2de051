# shellcheck disable=SC2154 # The list of agents is generated.

# Makes an installed agent's plain name run under aw wrap, unless the name is a function of the user's.
__aw_wrap_if_new() {
  local agent
  for agent in "${__aw_agents[@]}"; do
    if [[ $agent == "$1" ]] && ! declare -F "$agent" >/dev/null && builtin type -P "$agent" >/dev/null; then
      eval "function $agent { command aw wrap $agent \"\$@\"; }"
    fi
  done
}

# Puts aw wrap into the user's function. It fails if the function is left alone.
__aw_wrap_function() {
  local old new status=0
  old=$(declare -f "$1") && new=$(command aw add-wrap bash function "$1" "$old") || return
  [[ $new != "$old" ]] || return 0
  # The text already has its aliases expanded, so they must not be expanded again.
  if shopt -q expand_aliases; then
    shopt -u expand_aliases
    eval "function ${new#function }" || status=1
    shopt -s expand_aliases
    return "$status"
  fi
  eval "function ${new#function }"
}

# Puts aw wrap into the user's alias. It fails if the alias is left alone.
# shellcheck disable=SC2139 # The new text is meant to go in now.
__aw_wrap_alias() {
  local old new
  old=$(alias "$1") && eval "old=${old#*=}" && new=$(command aw add-wrap bash alias "$1" "$old") && alias -- "$1=$new"
}

__aw_wrap_agents() {
  local agent
  for agent in "${__aw_agents[@]}"; do
    if { declare -F "$agent" && ! __aw_wrap_function "$agent"; } || { alias "$agent" && ! __aw_wrap_alias "$agent"; }; then
      export AW_LEFT_ALONE=${AW_LEFT_ALONE:+$AW_LEFT_ALONE }"$agent"
    fi >/dev/null 2>&1
    __aw_wrap_if_new "$agent"
  done
}

__aw_wrap_agents
