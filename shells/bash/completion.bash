# Completions for aw in bash. aw itself answers, so they always fit its version.
# shellcheck shell=bash
__aw_complete() {
  local words=() line=${COMP_LINE:0:COMP_POINT} kind first word cut
  # COMP_WORDS is also split at = and :, which aw's flags and names may hold.
  # shellcheck disable=SC2162 # A backslash keeps a space in its word.
  IFS=$' \t' read -a words <<<"$line"
  if [[ $line == *[!\\][[:blank:]] ]]; then words+=(''); fi
  word=${words[${#words[@]} - 1]}
  cut=${word%"${word##*[=:]}"}
  COMPREPLY=()
  {
    IFS=' ' read -r kind first
    case $kind in
      words) while IFS=$'\t' read -r word _; do builtin printf -v word %q "${word#"$cut"}" && COMPREPLY+=("$word"); done ;;
      files) compopt -o default 2>/dev/null || __aw_complete_from -f "$2" ;;
      command)
        if declare -F _command_offset >/dev/null; then
          _command_offset "$first"
        elif ((first == ${#words[@]} - 1)); then
          __aw_complete_from -c "$2"
        else
          compopt -o default 2>/dev/null
        fi
        ;;
    esac
  } <<<"$(command aw complete "${words[@]:1}" 2>/dev/null)"
}

__aw_complete_from() {
  local word
  while IFS= read -r word; do COMPREPLY+=(${word:+"$word"}); done <<<"$(compgen "$1" -- "$2")"
}

complete -F __aw_complete aw
