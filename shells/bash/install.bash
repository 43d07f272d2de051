# shellcheck disable=SC2034 # The other parts read its variables.

# Notes PROMPT_COMMAND's commands as __aw_is_prompt_hook looks for them: between semicolons, with no blanks.
__aw_note_prompt_hooks() {
  local hooks mark
  builtin printf -v hooks ';%s;' "${PROMPT_COMMAND[@]}"
  for mark in '<' '>' '&' '|' $'\n' 'if ' 'then ' 'else ' 'do '; do hooks=${hooks//"$mark"/;}; done
  __aw_prompt_hooks=${hooks//[[:blank:]]/}
}

# Puts our hooks in place, also where a neighbour has replaced them.
# shellcheck disable=SC2016 # PS0 is code in a string.
__aw_install() {
  if [[ ${PROMPT_COMMAND[*]-} == *"$__aw_prompt_hook"* ]]; then
    :
  elif ((__aw_apart)); then
    PROMPT_COMMAND=("${PROMPT_COMMAND[@]-}" "$__aw_prompt_hook")
  elif [[ ${bash_preexec_imported-}${__bp_imported-} ]]; then
    # bash-preexec takes whatever follows its own hooks for the user's command.
    PROMPT_COMMAND[0]=$__aw_prompt_hook${PROMPT_COMMAND[0]:+$'\n'${PROMPT_COMMAND[0]}}
  else
    PROMPT_COMMAND[0]=${PROMPT_COMMAND[0]:+${PROMPT_COMMAND[0]}$'\n'}$__aw_prompt_hook
  fi
  __aw_note_prompt_hooks
  __aw_has_ps0=0
  if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) && shopt -q promptvars; then
    local clock='SECONDS*1000000+1'
    if [[ ${EPOCHREALTIME-} ]]; then clock='${EPOCHREALTIME/[.,]/}'; fi
    # An unset array's subscript runs the assignment and prints nothing.
    [[ ${PS0-} == *__aw_started* ]] || PS0+='${__aw_none[__aw_started=__aw_started?__aw_started:'$clock']-}'
    __aw_has_ps0=1
  fi
  __aw_installed=${#PROMPT_COMMAND[@]}:${#PROMPT_COMMAND}:${PS0+${#PS0}}
}

# There is one DEBUG trap, so ours goes in front of the one that is set, and hides our own commands from it.
# shellcheck disable=SC2016,SC2064 # A trap is code in a string.
__aw_share_trap() {
  local ours='{ __aw_watch "$_" && : "$_"; } 2>/dev/null' theirs words=()
  theirs=$(trap -p DEBUG)
  eval "words=($theirs)"
  theirs=${words[2]-}
  if [[ $theirs ]]; then theirs=$'\n''case $BASH_COMMAND in __aw_*) ;; *) '$theirs$'\n'';; esac'; fi
  if [[ $theirs != *"$ours"* ]]; then trap "$ours$theirs" DEBUG; fi
}
# Only a traced function can see and keep the DEBUG trap.
declare -ft __aw_share_trap

if [[ ! ${__aw_installed-} ]]; then
  # From 5.1 on, a hook can be an element of its own. In one string with others, ours must hand on the status,
  # with && to keep it from set -e and ERR traps. The redirection hides us from set -x.
  if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)) && [[ ! ${bash_preexec_imported-}${__bp_imported-} ]]; then
    __aw_apart=1 __aw_prompt_hook='{ __aw_prompt || __aw_share_trap; } 2>/dev/null'
  else
    __aw_apart=0 __aw_prompt_hook='{ __aw_prompt || __aw_share_trap; __aw_return && __aw_return 0; } 2>/dev/null'
  fi
  # Until the first prompt it is quiet: the rest of the start-up files is no command of the user's.
  __aw_started=0 __aw_commands=0 __aw_name='' __aw_quiet=1 __aw_status=''
fi
__aw_install
# A sourced file cannot see a trap that was set outside it, so finding none must wait for the first prompt.
if [[ $(trap -p DEBUG) ]]; then __aw_share_trap; fi
