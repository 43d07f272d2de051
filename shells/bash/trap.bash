# shellcheck disable=SC2034,SC2154 # The options are generated, and the other parts share its variables.

# Reads one command of the line. The first that is more than a preamble, such as cd, names the line.
__aw_command() {
  local name=${BASH_COMMAND%% *} quiet='' now value=''
  if ((!__aw_started)); then __aw_now && __aw_started=$now; fi
  # Most programs have run before, and their arguments don't matter.
  if [[ $name != *[![:word:]]* && $name != *[![:ascii:]]* ]]; then value=__aw_plain_$name && value=${!value-}; fi
  [[ $value ]] || __aw_classify "$BASH_COMMAND"
  if ((++__aw_commands == 1)); then
    __aw_send aw_info '' attention '' running "$value"
  elif [[ $quiet || ! $__aw_name || ($__aw_preambles == */"$__aw_name"/* && $__aw_preambles != */"${name:-:}"/*) ]]; then
    __aw_send running "$value"
  else
    return
  fi
  __aw_name=$name __aw_quiet=$quiet
}

# Succeeds if the command that is about to run is one of PROMPT_COMMAND's, or of bash-preexec's.
__aw_is_prompt_hook() {
  local command=${BASH_COMMAND:0:200}
  command=${command%%[<>&|#;]*}
  [[ $command == __bp_* || ($command && $__aw_prompt_hooks == *[\;\{]"${command// /};"*) ]]
}

# Reads the command that is about to run, unless it belongs to a key binding, a completion or, under set -T, a function.
__aw_read_trap() {
  [[ ! ${COMP_LINE+set}${READLINE_POINT+set}${BLE_VERSION-} && ($- != *T* || ${FUNCNAME[${#FUNCNAME[@]} - 1]} == __aw_watch*) ]] || return
  # The user's prompt hooks hide the line's status from ours, so it is noted when the first of them starts.
  [[ $__aw_in_hooks == 1 || $BASH_COMMAND != "$__aw_first_word"* ]] || __aw_status=$status
  if [[ $__aw_prompt_hooks ]] && __aw_is_prompt_hook; then
    __aw_in_hooks=1
  else
    __aw_in_hooks=0
    ((__aw_commands >= 16)) || [[ $__aw_quiet ]] || __aw_command
  fi
}

# The DEBUG trap. It reads nothing while no line is running. After 16 commands, as in a loop, it only looks out for the
# first prompt hook. bash copies a function's body for each call, so the rarer work is in functions of its own.
__aw_watch() {
  local status=$?
  if [[ $BASH_COMMAND == *__aw_* ]]; then
    __aw_trapped=1
  elif ((__aw_has_ps0 && !__aw_started || BASH_SUBSHELL)); then
    :
  elif ((__aw_commands < 16 || __aw_in_hooks)) || [[ $BASH_COMMAND == "$__aw_first_word"* ]]; then
    __aw_read_trap || :
  fi
  return "$status"
}

# __aw_watch_in_bash3 PIPESTATUS... LAST_ARGUMENT also leaves the arithmetic that sets PIPESTATUS to those values.
__aw_watch_in_bash3() {
  __aw_watch
  local status=$? i
  __aw_pipestatus=0
  for ((i = 1; i < $#; i++)); do __aw_pipestatus+=",PIPESTATUS[$((i - 1))]=${!i}"; done
  return "$status"
}

# There is one DEBUG trap, so ours goes in front of the one that is set, and hides our own commands from it.
# shellcheck disable=SC2016,SC2064 # A trap is code in a string.
__aw_share_trap() {
  if ((__aw_trap_missing)); then
    local ours='{ __aw_watch "$_" && : "$_"; } 2>/dev/null' theirs words=()
    theirs=$(builtin trap -p DEBUG)
    eval "words=($theirs)"
    theirs=${words[2]-}
    if [[ $theirs ]]; then
      theirs=$'\n''case $BASH_COMMAND in *__aw_*) ;; *) '$theirs$'\n'';; esac'
    elif ((BASH_VERSINFO[0] < 4)); then
      # bash 3 lets a trap overwrite PIPESTATUS. A case can put it back, as it is a command that does not set it.
      ours='{ __aw_watch_in_bash3 "${PIPESTATUS[@]}" "$_" && : "$_"; case $((__aw_pipestatus)) in *) ;; esac; } 2>/dev/null'
    fi
    if [[ $theirs != *'{ __aw_watch'* ]]; then builtin trap "$ours$theirs" DEBUG; fi
  fi
}
# Only a traced function can see and keep the DEBUG trap.
declare -ft __aw_share_trap
