function before --on-event fish_preexec
    echo "before:$argv:"
end
function after --on-event fish_postexec
    echo "after:$status:"
end
