#compdef aw
# Completions for aw in zsh. aw itself answers, so they always fit its version.
_aw() {
  local -a answer choices
  answer=("${(@f)$(command aw complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  case $answer[1] in
    files) _files ;;
    command\ *)
      shift ${answer[1]#* } words
      (( CURRENT -= ${answer[1]#* } ))
      _normal
      ;;
    words)
      choices=("${(@)${(@)answer[2,-1]//:/\\:}/$'\t'/:}")
      _describe aw choices
      ;;
  esac
}

# From a folder of $fpath this file is itself the function; from eval, it must register one.
if [[ $funcstack[1] == _aw ]]; then _aw "$@"; else compdef _aw aw; fi
