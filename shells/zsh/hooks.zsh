# Its third argument is the line with aliases expanded.
__aw_preexec() {
  emulate -L zsh
  local resumed value
  typeset -g __aw_started=$EPOCHREALTIME __aw_name=${3%% *} __aw_quiet=
  # Most lines are one command, of a program that has run before and whose arguments don't matter.
  value=${__aw_plain[$__aw_name]}
  if [[ -z $value || $3 == *[\;\|\&$'\n']* ]]; then
    __aw_name=
    __aw_read_line $3
    if [[ -n $__aw_quiet ]]; then __aw_name=; fi
    __aw_encode "$__aw_name"
    if [[ -n $__aw_name ]] && __aw_is_plain $__aw_name; then __aw_plain[$__aw_name]=$value; fi
  fi
  __aw_send aw_info '' attention '' running "$value"
  return 0
} 2>/dev/null

# __aw_failure STATUS SECONDS sets `record`.
__aw_failure() {
  record='{"state":"error","ended":true,"worked":'$2
  __aw_json_text name "$__aw_name"
  __aw_json_text message "exit status $1"
  __aw_json_text host "$HOST"
  __aw_json_text cwd "${PWD[1,512]}"
  __aw_json_text episode "shell-$$-$__aw_started"
  record+='}'
}

__aw_precmd() {
  local last=$? record value
  emulate -L zsh
  local -a ending
  if [[ -n $__aw_started && -z $__aw_quiet ]] && (( __aw_long_command_s && EPOCHREALTIME - __aw_started > __aw_long_command_s )); then
    local -i seconds=$(( EPOCHREALTIME - __aw_started ))
    case $last in
      0) __aw_encode 1 && ending=(attention $value) ;;
      130 | 141 | 14[5-9] | 150) ;; # Interrupted, left by its reader, or stopped.
      *)
        __aw_failure $last $seconds
        __aw_encode $record && ending=(aw_info $value)
        __aw_encode error && ending+=(aw_state $value)
        ;;
    esac
  fi
  typeset -g __aw_started=
  __aw_send running '' $ending aw_state ''
  return 0
} 2>/dev/null

__aw_install() {
  emulate -L zsh
  # With only one of its features loaded, a module would look loaded to other scripts and fail them.
  zmodload zsh/datetime zsh/parameter
  typeset -gA __aw_plain=()
  typeset -ga preexec_functions=(${preexec_functions:#__aw_preexec} __aw_preexec)
  typeset -ga precmd_functions=(${precmd_functions:#__aw_precmd} __aw_precmd)
}

__aw_install
