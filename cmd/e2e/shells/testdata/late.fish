function late --on-event fish_postexec
    echo late:
end
