# shellcheck disable=SC2034 # The other parts read its variables.

# Sets `word` to the word by which the DEBUG trap can know a text's first command. It is empty for a command that the
# trap does not see as it is written: an alias, a subshell and most compound commands.
__aw_find_first_word() {
  word=${1#"${1%%[![:space:]\{]*}"} && word=${word#if }
  word=${word%%[[:space:]\;\<\>\&\|\(\)\#\$\'\"=\!]*}
  if [[ ' for case while until time ' == *" $word "* ]] || alias -- "$word" >/dev/null 2>&1; then word=; fi
}

# Notes PROMPT_COMMAND's commands as __aw_is_prompt_hook looks for them: between semicolons, with no blanks.
__aw_note_prompt_hooks() {
  local hooks mark word
  builtin printf -v hooks ';%s;' "${PROMPT_COMMAND[@]-}"
  hooks=${hooks/"$__aw_prompt_hook"/}
  for mark in '<' '>' '&' '|' '#' $'\n' 'if ' 'then ' 'else ' 'do '; do hooks=${hooks//"$mark"/;}; done
  __aw_prompt_hooks=${hooks//[[:blank:]]/}
  if [[ $__aw_prompt_hooks != *[!\;]* ]]; then __aw_prompt_hooks=; fi
  __aw_find_first_word "${PROMPT_COMMAND[*]-}" && __aw_first_word=$word
  if ((__aw_sees_status)); then __aw_first_word=__aw_; fi # No command that the trap reads starts so.
}

# Takes our hook out of `others` if it is first or last. It fails if the hook is elsewhere, as it may be inside an `if`.
__aw_remove_hook() {
  case $others in
    "$__aw_prompt_hook" | "$__aw_prompt_hook"[$';\n']*)
      others=${others#"$__aw_prompt_hook"} && others=${others#"${__aw_open_end% }"}
      others=${others#"${others%%[![:space:];]*}"}
      ;;
    *[$';\n']"$__aw_prompt_hook") others=${others%?"$__aw_prompt_hook"} ;;
    *[$';\n']"$__aw_prompt_hook;") others=${others%"$__aw_prompt_hook;"} ;;
    *) [[ ${PROMPT_COMMAND[*]-} != *"$__aw_prompt_hook"* ]] ;;
  esac
}

# Joins our hook to the user's hooks in the string PROMPT_COMMAND. Ours goes last, so that theirs see $? and PIPESTATUS
# untouched; the DEBUG trap notes the status for us when the first of them starts.
__aw_join_hook() {
  local others=${PROMPT_COMMAND-} joined word preexec=${bash_preexec_imported-}${__bp_imported-}
  # bash-preexec puts its own hooks first and last, and ours stays between them.
  if [[ $preexec && ${PROMPT_COMMAND[*]-} == *"$__aw_prompt_hook"* ]] || ! __aw_remove_hook; then return 0; fi
  __aw_find_first_word "$others"
  if [[ $others != *[![:space:]]* ]]; then
    joined=$__aw_prompt_hook
    if [[ ! ${__aw_installed-} ]]; then joined+=$__aw_open_end; fi
  elif [[ $preexec || (! $word && $__aw_has_ps0 == 1) ]]; then
    # Ours goes first if the trap would miss the status, or if bash-preexec would take it for the user's command.
    joined=$__aw_prompt_hook$'\n'$others
  elif [[ ${others%"${others##*[![:blank:]]}"} == *[$';&\n'] ]]; then
    joined=${others%$'\n'}$'\n'$__aw_prompt_hook\; # What is added next will not bring a separator.
  elif [[ $others == *[\#\<]* ]]; then
    joined=$others$'\n'$__aw_prompt_hook # It may end in a comment or a here-document.
  else
    joined=$others\;$__aw_prompt_hook
  fi
  # Unlike an assignment, printf survives a variable that is read-only.
  builtin printf -v PROMPT_COMMAND %s "$joined" 2>/dev/null || :
}

# Succeeds if PROMPT_COMMAND is an array whose elements bash runs one by one, each with the line's own status.
__aw_runs_array() {
  ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)) && [[ ${PROMPT_COMMAND+set} && ${PROMPT_COMMAND@a} == *a* ]] &&
    [[ ${PROMPT_COMMAND@a} != *r* && ! ${bash_preexec_imported-}${__bp_imported-} ]]
}

# Makes PS0 note when a line starts. Our part goes last, as from bash 5.3 on the trap sees the commands of other parts.
# shellcheck disable=SC2016 # PS0 is code in a string.
__aw_join_ps0() {
  local clock='SECONDS*1000000+1' others=${PS0-} ours
  ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) && shopt -q promptvars || return
  if [[ ${EPOCHREALTIME-} ]]; then clock='${EPOCHREALTIME/[.,]/}'; fi
  # An unset array's subscript runs the assignment and prints nothing.
  ours='${__aw_none[__aw_started=__aw_started?__aw_started:'$clock']-}'
  builtin printf -v PS0 %s "${others/"$ours"/}" "$ours" 2>/dev/null || [[ $others == *"$ours"* ]]
}

# Puts our hooks in place, also where a neighbour has replaced them. PROMPT_COMMAND keeps its type.
__aw_install() {
  local hook
  if __aw_join_ps0; then __aw_has_ps0=1; else __aw_has_ps0=0; fi
  if __aw_runs_array && [[ ${PROMPT_COMMAND[*]} != *"$__aw_prompt_hook"* ]]; then
    PROMPT_COMMAND+=("$__aw_prompt_hook")
  else
    __aw_join_hook
  fi
  __aw_sees_status=0 __aw_is_followed=1
  for hook in "${PROMPT_COMMAND[@]-}"; do
    if [[ $hook == "$__aw_prompt_hook"* ]]; then __aw_sees_status=1; fi
    if [[ ${hook%;} == *"$__aw_prompt_hook" ]]; then __aw_is_followed=0; fi
  done
  __aw_note_prompt_hooks
  __aw_installed=${PROMPT_COMMAND+${!PROMPT_COMMAND[*]}:${#PROMPT_COMMAND}}:${PS0+${#PS0}}
}

# An empty PROMPT_COMMAND lets a later line add either "cmd" or ";cmd". This ending takes both, until the first prompt.
__aw_open_end='; __aw_none= '
__aw_trap_missing=1 __aw_in_hooks=0
# shellcheck disable=SC2016 # The hook is code in a string.
if [[ ! ${__aw_installed-} ]]; then
  # A child shell can inherit the hook without our functions. It then lacks the variable too, and runs nothing.
  # The && keeps the status that we hand on from set -e and ERR traps, and the redirection hides us from set -x.
  __aw_prompt=__aw_prompt
  __aw_prompt_hook='{ ${__aw_prompt-} || { __aw_share_trap; __aw_return && __aw_return 0; }; } 2>/dev/null'
  # Until the first prompt it is quiet: the rest of the start-up files is no command of the user's.
  __aw_started=0 __aw_commands=0 __aw_name='' __aw_quiet=1 __aw_status=''
fi
__aw_install
__aw_installed=loaded # This matches no lengths, so the first prompt looks again.
if [[ ${PROMPT_COMMAND[*]-} != *"$__aw_prompt_hook"* ]]; then
  export AW_LEFT_ALONE=PROMPT_COMMAND
elif [[ $(builtin trap -p DEBUG) ]]; then
  # A sourced file cannot see a trap that was set outside it, so finding none must wait for the first prompt.
  __aw_share_trap
fi
