# Sets `value` to a text as __aw_send wants it, which is base64. It uses only builtins.
__aw_encode() {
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

# __aw_send NAME VALUE... sets variables in the terminal, wherever stdout leads.
__aw_send() {
  if [[ -n $TMUX ]] && ! __aw_post "$@" 2>/dev/null; then
    typeset -g __aw_bell="$(command aw tmux-hook set "$@" 2>/dev/null)"
  elif [[ -z $TMUX && $TERM == tmux* ]]; then
    # A tmux at the near end of ssh or sudo passes on only what is wrapped. aw in that tmux reads what is given as the pane's path.
    builtin printf '\e]1337;SetUserVar=%1$s=%2$s\a\ePtmux;\e\e]1337;SetUserVar=%1$s=%2$s\a\e\\' "$@" >/dev/tty
    builtin printf '\e]7;aw:%s 0 %s\a\e[22;0t\e[23;0t' "$$_$((++__aw_forwarded))" "${(j: :)@}" >/dev/tty
  else
    builtin printf '\e]1337;SetUserVar=%s=%s\a' "$@" >/dev/tty
  fi
}

typeset -g __aw_bell= __aw_forwarded=0

# Appends the variables to tmux's inbox, which needs no program and never waits. aw has told us the path of our bell:
# its folder is the inbox, and its name is this pane's address. While the bell exists, someone is coming for the inbox.
__aw_post() {
  [[ -n $__aw_bell && -O ${__aw_bell:h} ]] || return
  builtin print -r -- "${__aw_bell:t}" 0 "$@" >>|"${__aw_bell:h}/inbox" || return
  [[ -e $__aw_bell ]] && return
  : >>|"$__aw_bell"
  # As a job of its own, aw would change $!.
  : <(command aw tmux-hook ring >/dev/null)
}

# __aw_json_text KEY TEXT adds a field to `record`.
__aw_json_text() {
  local text=${2//[[:cntrl:]]/}
  text=${text//\\/\\\\}
  text=${text//\"/\\\"}
  record+=",\"$1\":\"$text\""
}
