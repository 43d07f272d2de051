# Definitions for both bash and zsh, one a paragraph.
# shellcheck shell=bash disable=SC2016,SC2116,SC2195,SC2030,SC2031,SC2123,SC2317,SC2329

# Wrapped: launchers, assignments with quotes, and a continued line.
claude() {
  A="x y" command claude --first "$@"
  env -u B A='x; y' \
    claude "$@"
}

# Wrapped: in the arms of an if and a case, and in a subshell, but not in a pattern or a condition.
claude() {
  case $HOME/claude in
    none | */claude) echo said:pattern ;;
    *) echo said:other ;;
  esac
  [[ -z $1 || ~/claude -ef ./claude ]] && echo said:condition
  if true; then (cd / && exec ~/bin/own/claude "$@"); fi
}

# Wrapped: text that looks like the command stays text.
claude() {
  box sh -c 'cd /work; exec claude' "a && command claude b" "$(echo "x; /opt/claude y")"
  echo "said:one
/said:/claude two"
  local paths=(
    /opt/claude x
  )
  echo "said:${paths[*]}"
  command claude "$@"
}

# Wrapped: its PATH has no aw.
claude() { PATH=$HOME/bin command claude "$@"; }

# Wrapped: an alias that came later, or one named aw, is not expanded in it.
claude() {
  box first
  "$HOME/bin/own/claude" "$@"
}
alias box='box twice' aw='command aw'

# Wrapped: an alias with a quote.
alias claude='A=1 ~/bin/own/claude "it'\''s"'

# Left alone: another program starts the agent.
claude() {
  box run \
    example/claude "$@"
}

# Left alone: the alias is for a remote shell.
alias claude='box ssh "cd work; exec claude"'

# Left alone: it has a here-document.
claude() {
  cat <<END
said:text; command claude
END
  command claude "$@"
}
