# Definitions for fish, one a paragraph.

# Wrapped: after keywords and launchers, and on a continued line.
function claude --description 'it\'s; command claude'
    if true
        and A='x y' command claude --first $argv
    end
    env -u B \
        claude $argv
end

# Wrapped: text that looks like the command stays text.
function claude
    # Don't; command claude
    box sh -c 'cd \'x\'; exec claude' "a && command claude b" (echo "x; /opt/claude y")
    echo "said:one
/said:/claude two"
    ~/bin/own/claude $argv
end

# Wrapped: its PATH has no aw, and it keeps an inherited variable.
set -l model big
function claude --inherit-variable model
    set -lx PATH ~/bin
    command claude $model $argv
end

# Wrapped: it is loaded from its own file.
mkdir ~/functions
echo 'function claude; command claude --saved $argv; end' >~/functions/claude.fish
set -p fish_function_path ~/functions

# Left alone: another program starts the agent.
function claude
    box run \
        example/claude $argv
end

# Left alone: a comment does not end a continued line.
function claude
    box run \
        # the image
        example/claude $argv
end

# Left alone: it asks for its own file.
function claude
    command claude (status filename)
end
