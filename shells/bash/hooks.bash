# shellcheck disable=SC2034,SC2154 # The options are generated, and the other parts share its variables.

# bash has no hook that is given the command line. So PS0 notes when a line starts, the DEBUG trap
# reads its commands one by one, and PROMPT_COMMAND ends it.

# Sets `now`, in microseconds. Before bash 5 the clock has only whole seconds.
__aw_now() {
  now=${EPOCHREALTIME:-$((SECONDS * 1000000 + 1))} && now=${now/[.,]/}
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

# __aw_end_long_line STATUS SECONDS also tells the terminal how the line ended.
__aw_end_long_line() {
  local record value ending=()
  case $1 in
    0) __aw_encode 1 && ending=(attention "$value") ;;
    130 | 141 | 14[5-9] | 150) ;; # Interrupted, left by its reader, or stopped.
    *)
      __aw_failure "$@"
      __aw_encode "$record" && ending=(aw_info "$value")
      __aw_encode error && ending+=(aw_state "$value")
      ;;
  esac
  __aw_send running '' ${ending[@]+"${ending[@]}"} aw_state ''
}

# Keeps the name of a job that has just been stopped, for when fg resumes it.
__aw_note_stopped_job() {
  local job
  if __aw_find_job %+ && ((job)); then __aw_jobs[job]=$__aw_quiet/$__aw_name; fi
}

# __aw_end_line STATUS
__aw_end_line() {
  local now
  __aw_now
  if ((__aw_started && __aw_long_command_s && now - __aw_started > __aw_long_command_s * 1000000)) && [[ ! $__aw_quiet ]]; then
    __aw_end_long_line "$1" $(((now - __aw_started) / 1000000))
  else
    __aw_send running '' aw_state ''
  fi
  (($1 <= 144 || !__aw_started)) || __aw_note_stopped_job
}

# Succeeds if the prompt hook has work to do though it runs inside another function, where it cannot see the trap.
# That is so if a neighbour has taken it off the list. It then goes back on the list, and works from there.
__aw_runs_nested() {
  __aw_trap_missing=0
  if [[ ${BLE_VERSION-} ]]; then
    # ble.sh runs everything from functions of its own, where the trap sees too little. Under it we stay silent.
    [[ ${AW_LEFT_ALONE-} == *ble.sh* ]] || export AW_LEFT_ALONE=${AW_LEFT_ALONE:+$AW_LEFT_ALONE }ble.sh
    return 1
  fi
  [[ ${PROMPT_COMMAND[*]-} != *"$__aw_prompt_hook"* ]] && __aw_trapped=1
}

# The prompt hook. It fails if more must be done: setting the DEBUG trap, or handing the status to a hook that follows.
__aw_prompt() {
  __aw_last_status=$?
  ((${#FUNCNAME[@]} == 1)) || __aw_runs_nested || return
  __aw_end_line $((__aw_sees_status ? __aw_last_status : ${__aw_status:-__aw_last_status}))
  __aw_trap_missing=$((!${__aw_trapped:-0})) __aw_trapped='' __aw_started=0 __aw_commands=0 __aw_name='' __aw_quiet=''
  __aw_status='' __aw_in_hooks=0
  # Lengths are enough to notice a change, and much quicker to compare.
  if [[ ${PROMPT_COMMAND+${!PROMPT_COMMAND[*]}:${#PROMPT_COMMAND}}:${PS0+${#PS0}} != "$__aw_installed" ]]; then
    __aw_install
    return 1
  fi
  ((!__aw_trap_missing && !__aw_is_followed))
}

__aw_return() { return "${1:-$__aw_last_status}"; }
