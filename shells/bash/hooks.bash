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
  command=${command%%[<>&]*}
  [[ $command && $__aw_prompt_hooks == *[\;\{]"${command// /};"* ]]
}

# The DEBUG trap. It also fires for prompt hooks, key bindings and completions, which are not the user's commands.
__aw_watch() {
  local status=$?
  if [[ $BASH_COMMAND == __aw_* ]]; then
    __aw_trapped=1
  elif ((__aw_has_ps0 && !__aw_started || __aw_commands >= 16 && __aw_apart || BASH_SUBSHELL)); then
    : # No line is running, or it is a loop that reading would slow down.
  elif [[ ${COMP_LINE+set}${READLINE_POINT+set} || ($- == *T* && ${#FUNCNAME[@]} != 1) ]]; then
    :
  elif __aw_is_prompt_hook; then
    # Where the hooks are one string, an earlier one could hide the line's status from ours.
    if ((!__aw_apart)); then __aw_status=${__aw_status:-$status}; fi
  else
    __aw_status=
    if ((__aw_commands < 16)) && [[ ! $__aw_quiet ]]; then __aw_command; fi
  fi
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

# __aw_long_line STATUS SECONDS sets `news`.
__aw_long_line() {
  local record value
  case $1 in
    0) __aw_encode 1 && news=(attention "$value") ;;
    130 | 141 | 14[5-9] | 150) ;; # Interrupted, left by its reader, or stopped.
    *)
      __aw_failure "$@"
      __aw_encode "$record" && news=(aw_info "$value")
      __aw_encode error && news+=(aw_state "$value")
      ;;
  esac
}

__aw_end_line() {
  local now job news=()
  __aw_now
  if ((__aw_started && __aw_long_command_s && now - __aw_started > __aw_long_command_s * 1000000)) && [[ ! $__aw_quiet ]]; then
    __aw_long_line "$1" $(((now - __aw_started) / 1000000))
  fi
  __aw_send running '' ${news[@]+"${news[@]}"} aw_state ''
  if (($1 > 144 && __aw_started)) && __aw_find_job %+ && ((job)); then __aw_jobs[job]=$__aw_quiet/$__aw_name; fi
}

# The prompt hook. It fails if the DEBUG trap needs setting.
__aw_prompt() {
  __aw_last_status=$?
  local trapped=${__aw_trapped-}
  # Run from inside another prompt hook, we cannot see the trap: go back on the list and work from there.
  if ((${#FUNCNAME[@]} > 1)); then
    [[ ${PROMPT_COMMAND[*]-} != *"$__aw_prompt_hook"* ]] || return 0
    trapped=1
  fi
  __aw_end_line "${__aw_status:-$__aw_last_status}"
  # Lengths are enough to notice a change, and much quicker to compare.
  [[ ${PROMPT_COMMAND+${#PROMPT_COMMAND[@]}:${#PROMPT_COMMAND}}:${PS0+${#PS0}} == "$__aw_installed" ]] || __aw_install
  __aw_trapped='' __aw_started=0 __aw_commands=0 __aw_name='' __aw_quiet='' __aw_status=''
  [[ $trapped ]]
}

__aw_return() { return "${1:-$__aw_last_status}"; }
