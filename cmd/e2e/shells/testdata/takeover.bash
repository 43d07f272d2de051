# As starship does: it runs the other prompt hooks from inside its own.
others=${PROMPT_COMMAND[0]}
takeover() { eval "$others"; }
PROMPT_COMMAND[0]=takeover
