# The usual home-made pair: it works only if nothing runs between the prompt hook and the user's command.
before() {
  if [[ ${at_prompt-} ]]; then echo "before:$BASH_COMMAND:"; fi
  at_prompt=
}
after() { echo "after:$?:"; }
arm() { at_prompt=1; }
trap before DEBUG
PROMPT_COMMAND[0]="after; ${PROMPT_COMMAND[0]:-true}; history -a > /dev/null; arm"
