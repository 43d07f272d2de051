alias claude='claude --model big' cc='claude --continue' opencode='~/bin/own/opencode'
codex() {
  echo "about to command codex"
  NAP=0 command codex --search "$@"
}
pi() { echo 3.14159 }
compctl -k '(--yolo)' gemini
