# Sets `value` to a text as __aw_send wants it, which is base64. It uses only builtins.
__aw_encode() {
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

# __aw_send NAME VALUE... sets variables in the terminal, wherever stdout leads.
__aw_send() {
  if [[ ${TMUX-} || ${TERM-} == tmux* ]]; then __aw_send_to_tmux "$@"; else builtin printf '\e]1337;SetUserVar=%s=%s\a' "$@" >/dev/tty; fi
}

__aw_send_to_tmux() {
  if [[ ${TMUX-} ]] && ! __aw_post "$@" 2>/dev/null; then
    __aw_bell=$(command aw tmux-hook set "$@" 2>/dev/null)
    return 0
  fi
  builtin printf '\e]1337;SetUserVar=%s=%s\a' "$@" >/dev/tty
  [[ ${TMUX-} ]] && return
  # A tmux at the near end of ssh or sudo passes on only what is wrapped. aw in that tmux reads what is given as the pane's path.
  local IFS=' '
  builtin printf '\ePtmux;\e\e]1337;SetUserVar=%s=%s\a\e\134' "$@" >/dev/tty
  builtin printf '\e]7;aw:%s 0 %s\a\e[22;0t\e[23;0t' "$$_$((++__aw_forwarded))" "$*" >/dev/tty
}

__aw_bell=
__aw_forwarded=0

# Appends the variables to tmux's inbox, which needs no program and never waits. aw has told us the path of our bell:
# its folder is the inbox, and its name is this pane's address. While the bell exists, someone is coming for the inbox.
__aw_post() {
  local IFS=' '
  [[ $__aw_bell && -O ${__aw_bell%/*} ]] || return
  builtin printf '%s\n' "${__aw_bell##*/} 0 $*" >>"${__aw_bell%/*}/inbox" || return
  [[ -e $__aw_bell ]] && return
  : >>"$__aw_bell"
  # As a job of its own, aw would change $!, and take the terminal from a pipeline that is just starting.
  : "$(command aw tmux-hook ring >/dev/null &)"
}

# __aw_json_text KEY TEXT adds a field to `record`.
__aw_json_text() {
  local text=${2//[[:cntrl:]]/} slash=\\ quote=\"
  text=${text//"$slash"/"$slash$slash"}
  text=${text//$quote/"$slash$quote"}
  record+=",\"$1\":\"$text\""
}
