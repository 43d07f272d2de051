# Sets `value` to base64, with builtins alone.
__aw_base64() {
  setopt local_options no_multibyte
  local digits=ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ a b c
  local -i bits
  value=
  for a b c in ${(s::)1}; do
    (( bits = (#a & 255) << 16 | (#b & 255) << 8 | (#c & 255) ))
    value+=${digits:$(( bits >> 18 )):1}${digits:$(( bits >> 12 & 63 )):1}${digits:$(( bits >> 6 & 63 )):1}${digits:$(( bits & 63 )):1}
  done
  case $(( ${#1} % 3 )) in
    1) value=${value%??}'==' ;;
    2) value=${value%?}'=' ;;
  esac
}

# Sets `value` to a text as __aw_send wants it.
__aw_encode() {
  if [[ -n $TMUX || -z $1 ]]; then value=$1; else __aw_base64 $1; fi
}

# __aw_send NAME VALUE... sets variables in the terminal, wherever stdout leads.
__aw_send() {
  if [[ -n $TMUX ]]; then
    command aw var "$@"
  elif [[ $TERM == tmux* ]]; then
    # A tmux at the near end of ssh or sudo passes on only what is wrapped.
    builtin printf '\e]1337;SetUserVar=%1$s=%2$s\a\ePtmux;\e\e]1337;SetUserVar=%1$s=%2$s\a\e\\' "$@" >/dev/tty
  else
    builtin printf '\e]1337;SetUserVar=%s=%s\a' "$@" >/dev/tty
  fi
}

# __aw_json_text KEY TEXT adds a field to `record`.
__aw_json_text() {
  local text=${2//[[:cntrl:]]/}
  text=${text//\\/\\\\}
  text=${text//\"/\\\"}
  record+=",\"$1\":\"$text\""
}
