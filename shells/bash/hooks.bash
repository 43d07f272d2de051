# shellcheck disable=SC2154 # The options are generated, and the other parts share its variables.

# bash has no hook that is given the command line. So PS0 notes when a line starts, the DEBUG trap
# reads its commands one by one, and PROMPT_COMMAND ends it.

# Sets `now`, in microseconds. Before bash 5 the clock has only whole seconds.
__aw_now() {
  now=${EPOCHREALTIME:-$((SECONDS * 1000000 + 1))} && now=${now/[.,]/}
}

# Reads one command of the line. The first that is more than a preamble, such as cd, names the line.
__aw_command() {
  local name=${BASH_COMMAND%% *} quiet='' now value=''
  if ((!__aw_started)); then __aw_now && __aw_started=$now; fi
  # Most programs have run before, and their arguments don't matter.
  if [[ $name != *[![:word:]]* && $name != *[![:ascii:]]* && ! ${TMUX-} ]]; then value=__aw_plain_$name && value=${!value-}; fi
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

# Succeeds if the command that is about to run is one of PROMPT_COMMAND's.
__aw_is_prompt_hook() {
  local command=${BASH_COMMAND:0:200}
  command=${command%%[<>&|#;]*}
  [[ $command && $__aw_prompt_hooks == *[\;\{]"${command// /};"* ]]
}

# The DEBUG trap. It also fires for prompt hooks, key bindings and completions, which are not the user's commands.
__aw_watch() {
  local status=$?
  if [[ $BASH_COMMAND == *__aw_* ]]; then
    __aw_trapped=1
  elif ((__aw_has_ps0 && !__aw_started || __aw_commands >= 16 && __aw_sees_status || BASH_SUBSHELL)); then
    : # No line is running, or it is a loop that reading would slow down.
  elif ((__aw_commands >= 16 && !__aw_in_hooks)) && [[ $BASH_COMMAND != "$__aw_first_word"* ]]; then
    : # The loop has not ended yet.
  elif [[ ${COMP_LINE+set}${READLINE_POINT+set} || ($- == *T* && ${#FUNCNAME[@]} != 1 && ${FUNCNAME[*]} != *bash3) ]]; then
    :
  else
    # The user's prompt hooks hide the line's status from ours, so it is noted when the first of them starts.
    if [[ $__aw_in_hooks == 0 && $BASH_COMMAND == "$__aw_first_word"* ]]; then __aw_status=$status; fi
    if __aw_is_prompt_hook; then
      __aw_in_hooks=1
    else
      __aw_in_hooks=0
      if ((__aw_commands < 16)) && [[ ! $__aw_quiet ]]; then __aw_command; fi
    fi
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

# __aw_failure STATUS SECONDS sets `record`.
__aw_failure() {
  record='{"state":"error","ended":true,"worked":'$2
  __aw_json_text name "$__aw_name"
  __aw_json_text message "exit status $1"
  __aw_json_text host "${HOSTNAME-}"
  __aw_json_text cwd "${PWD:0:512}"
  __aw_json_text episode "shell-$$-$RANDOM-$__aw_started"
  record+='}'
}

# __aw_long_line STATUS SECONDS sets `ending` to the variables that tell how it ended.
__aw_long_line() {
  local record value
  case $1 in
    0) __aw_encode 1 && ending=(attention "$value") ;;
    130 | 141 | 14[5-9] | 150) ;; # Interrupted, left by its reader, or stopped.
    *)
      __aw_failure "$@"
      __aw_encode "$record" && ending=(aw_info "$value")
      __aw_encode error && ending+=(aw_state "$value")
      ;;
  esac
}

__aw_end_line() {
  local now job ending=()
  __aw_now
  if ((__aw_started && __aw_long_command_s && now - __aw_started > __aw_long_command_s * 1000000)) && [[ ! $__aw_quiet ]]; then
    __aw_long_line "$1" $(((now - __aw_started) / 1000000))
  fi
  __aw_send running '' ${ending[@]+"${ending[@]}"} aw_state ''
  if (($1 > 144 && __aw_started)) && __aw_find_job %+ && ((job)); then __aw_jobs[job]=$__aw_quiet/$__aw_name; fi
}

# The prompt hook. It fails if more must be done: setting the DEBUG trap, or handing the status to a hook that follows.
__aw_prompt() {
  __aw_last_status=$? __aw_trap_missing=1
  if [[ ${__aw_trapped-} ]]; then __aw_trap_missing=''; fi
  # Run from inside another prompt hook, we cannot see the trap: go back on the list and work from there.
  if ((${#FUNCNAME[@]} > 1)); then
    __aw_trap_missing=''
    [[ ${PROMPT_COMMAND[*]-} != *"$__aw_prompt_hook"* ]] || return 1
  fi
  if ((__aw_sees_status)); then __aw_status=; fi
  __aw_end_line "${__aw_status:-$__aw_last_status}"
  __aw_trapped='' __aw_started=0 __aw_commands=0 __aw_name='' __aw_quiet='' __aw_status='' __aw_in_hooks=0
  # Lengths are enough to notice a change, and much quicker to compare.
  if [[ ${PROMPT_COMMAND+${!PROMPT_COMMAND[*]}:${#PROMPT_COMMAND}}:${PS0+${#PS0}} != "$__aw_installed" ]]; then
    __aw_install
    return 1
  fi
  [[ ! $__aw_trap_missing$__aw_is_followed ]]
}

__aw_return() { return "${1:-$__aw_last_status}"; }
