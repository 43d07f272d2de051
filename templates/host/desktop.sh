#!/bin/sh
# Shows a banner on a Linux desktop, or closes it again.
#   show FILE TITLE BODY [COMMAND...]
#   close FILE
# show stays while it can hear of a click, and then runs COMMAND, or with none prints "default". It fails if it cannot show one.
# FILE tells close which process or which id holds the banner.
exec 2>/dev/null
umask 077
verb=$1 file=$2
shift 2
app=WezTerm icon=org.wezfurlong.wezterm
if [ -n "$AW_BANNER_APP" ]; then app=$AW_BANNER_APP icon=utilities-terminal; fi

call() {
  method=$1
  shift
  gdbus call --session --timeout 5 --dest org.freedesktop.Notifications --object-path /org/freedesktop/Notifications \
    --method "org.freedesktop.Notifications.$method" -- "$@"
}

# Both programs read a backslash as the start of an escape.
escaped() { printf '%s' "$1" | sed 's/\\/\\\\/g'; }
quoted() { printf "'%s'" "$(escaped "$1" | sed "s/'/\\\\'/g")"; }

note() { echo "$*" >"${file%/*}/new$$" && mv "${file%/*}/new$$" "$file"; }

# It closes its banner when it is interrupted.
show_with_notify_send() {
  notify-send --help | grep -q -e --action && ! { call GetCapabilities || echo "'actions'"; } | grep -qv "'actions'" || return
  notify-send --app-name="$app" --icon="$icon" --action=default=Show -- "$1" "$(escaped "$2")" &
  note process $!
  wait $!
}

show_with_gdbus() {
  reply=$(call Notify "$(quoted "$app")" 0 "$(quoted "$icon")" "$(quoted "$1")" "$(quoted "$2")" '[]' '{}' -1) || return
  reply=${reply##* }
  note id "${reply%%,*}"
  return 0
}

show() {
  mkdir -p "${file%/*}"
  # A file's name ends with the id of the process that it belongs to, such as a terminal.
  for other in "${file%/*}"/*-[0-9]*; do
    kill -0 "${other##*-}" || rm -f "$other"
  done
  if show_with_notify_send "$@"; then
    note gone
    return 0
  fi
  show_with_gdbus "$@" && return
  note gone
  return 1
}

# The banner may still be on its way up, so this keeps trying for a while.
close() {
  for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20; do
    read -r holder number <"$file" || holder=
    case $holder in
      process) kill -s INT "$number" ;;
      id) call CloseNotification "$number" >/dev/null; break ;;
      gone) break ;;
    esac
    sleep 0.25
  done
  rm -f "$file"
}

case $verb in
  show)
    action=$(show "$1" "$2") || exit
    shift 2
    if [ "$action" = default ] && [ $# -gt 0 ]; then exec "$@"; fi
    [ -z "$action" ] || echo "$action"
    ;;
  close) close ;;
esac
