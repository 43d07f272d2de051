alias claude 'claude --model big'
alias cc 'claude --continue'
alias opencode '~/bin/own/opencode'
function codex
    echo "about to command codex"
    NAP=0 command codex --search $argv
end
function pi
    echo 3.14159
end
complete -c gemini -l yolo
