# shellcheck disable=SC2154 # The agents and the sed script are generated.

# Makes an installed agent's plain name run under aw wrap, unless the name is a function of the user's.
__aw_wrap_if_new() {
  local agent
  for agent in "${__aw_agents[@]}"; do
    if [[ $agent == "$1" ]] && ! declare -F "$agent" >/dev/null && type -P "$agent" >/dev/null; then
      eval "function $agent { command aw wrap $agent \"\$@\"; }"
    fi
  done
}

# The user's own function or alias stays, with aw wrap put where it starts the program itself.
__aw_wrap_agents() {
  local agent old new
  for agent in "${__aw_agents[@]}"; do
    if declare -F "$agent" >/dev/null; then
      old=$(declare -f "$agent")
      new=$(command sed -E "$__aw_add_wrap" <<<"$old") && [[ $new != "$old" ]] && eval "function ${new#function }"
    fi
    if alias "$agent" >/dev/null 2>&1; then
      old=$(alias "$agent") && eval "old=${old#*=}"
      # shellcheck disable=SC2139 # The new text is meant to go in now.
      new=$(command sed -E "$__aw_add_wrap" <<<"$old") && [[ $new != "$old" ]] && alias -- "$agent=$new"
    fi
    __aw_wrap_if_new "$agent"
  done
}

__aw_wrap_agents
