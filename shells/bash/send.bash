# Sets `value` to base64, with builtins alone.
__aw_base64() {
  local digits=ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/ i bits
  # Changing the locale is slow, and only wide characters need it.
  if [[ $1 == *[![:ascii:]]* ]]; then local LC_ALL=C; fi
  value=
  for ((i = 0; i < ${#1}; i += 3)); do
    builtin printf -v bits '(%d&255)<<16|(%d&255)<<8|%d&255' "'${1:i:1}" "'${1:i+1:1}" "'${1:i+2:1}"
    value+=${digits:(bits=bits)>>18:1}${digits:bits>>12&63:1}${digits:bits>>6&63:1}${digits:bits&63:1}
  done
  case $((${#1} % 3)) in
    1) value=${value%??}'==' ;;
    2) value=${value%?}'=' ;;
  esac
}

# Sets `value` to a text as __aw_send wants it.
__aw_encode() {
  if [[ ${TMUX-} || ! $1 ]]; then value=$1; else __aw_base64 "$1"; fi
}

# __aw_send NAME VALUE... sets variables in the terminal, wherever stdout leads.
__aw_send() {
  if [[ ${TMUX-} || ${TERM-} == tmux* ]]; then __aw_send_to_tmux "$@"; else builtin printf '\e]1337;SetUserVar=%s=%s\a' "$@" >/dev/tty; fi
}

__aw_send_to_tmux() {
  if [[ ${TMUX-} ]]; then
    # As a job of its own, aw would take the terminal from a pipeline that is just starting.
    : "$(command aw var "$@")"
  else
    # A tmux at the near end of ssh or sudo passes on only what is wrapped.
    builtin printf '\e]1337;SetUserVar=%s=%s\a' "$@" >/dev/tty
    builtin printf '\ePtmux;\e\e]1337;SetUserVar=%s=%s\a\e\134' "$@" >/dev/tty
  fi
}

# __aw_json_text KEY TEXT adds a field to `record`.
__aw_json_text() {
  local text=${2//[[:cntrl:]]/} slash=\\ quote=\"
  text=${text//"$slash"/"$slash$slash"}
  text=${text//$quote/"$slash$quote"}
  record+=",\"$1\":\"$text\""
}
