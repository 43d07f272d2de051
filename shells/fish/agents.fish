# Makes an installed agent's plain name run under aw wrap, unless the name is a function of the user's.
function __aw_wrap_if_new -a agent
    if not functions -q $agent; and command -q $agent
        eval "function $agent --description 'Run $agent under aw wrap'; command aw wrap $agent \$argv; end"
    end
end

# Puts aw wrap into the user's function, which in fish an alias is too. It fails if the function is left alone.
function __aw_wrap_function -a agent
    set -l old (functions --no-details $agent | string collect)
    set -l new (command aw add-wrap fish function $agent $old 2>/dev/null | string collect); or return
    test "$new" = "$old"; or printf '%s\n' $new | source
end

function __aw_wrap_agents
    for agent in $__aw_agents
        if functions -q $agent; and not __aw_wrap_function $agent
            set -gx AW_LEFT_ALONE (string join ' ' -- $AW_LEFT_ALONE $agent)
        end
        __aw_wrap_if_new $agent
    end
    return 0
end

# fg gives fish_title the job's own source text, which for an agent has aw wrap in it.
# So until this line ends, fish_title gets the text that it would have had without aw.
function __aw_title_resumed_agent
    functions -q __aw_users_title; and return
    functions -c fish_title __aw_users_title 2>/dev/null; or return
    function fish_title
        __aw_users_title (string replace -r '^command aw wrap (\S+) \$argv$|\S*\baw wrap ' '$1' -- $argv)
    end
    function __aw_restore_title --on-event fish_postexec
        functions -e fish_title __aw_restore_title
        functions -c __aw_users_title fish_title
        functions -e __aw_users_title
    end
end

__aw_wrap_agents
