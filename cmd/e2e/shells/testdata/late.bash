# As direnv does: it goes first, and passes the status on.
late() {
  local status=$?
  echo late:
  return $status
}
PROMPT_COMMAND[0]="late;${PROMPT_COMMAND[0]}"
