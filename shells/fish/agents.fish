# Makes an installed agent's plain name run under aw wrap, unless the name is a function of the user's.
function __aw_wrap_if_new -a agent
    if not functions -q $agent; and command -q $agent
        eval "function $agent --description 'Run $agent under aw wrap'; command aw wrap $agent \$argv; end"
    end
end

# The user's own function or alias stays, with aw wrap put where it starts the program itself.
function __aw_wrap_agents
    for agent in $__aw_agents
        if functions -q $agent
            set -l old (functions --no-details $agent)
            set -l new $old[1] (printf '%s\n' $old[2..] | command sed -E $__aw_add_wrap)
            and test "$new" != "$old"
            and printf '%s\n' $new | source
        end
        __aw_wrap_if_new $agent
    end
    return 0
end

__aw_wrap_agents
