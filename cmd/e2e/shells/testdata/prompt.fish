set fish_greeting
function fish_prompt
    echo "READY$status> "
end
