# Each statement costs fish about as much as a whole regular expression, so those do the scanning.
# They share one group, a word: plain characters, escapes, quotes, substitutions and redirections.
set -g __aw_word '(?(DEFINE)(?<__aw_w>(?:[^\s;|&\x5c\x27"()]++|\x5c.|\x27(?:\x5c.|[^\x27])*+\x27|"(?:\x5c.|[^"])*+"|(\((?:[^()]++|(?-1))*+\))|(?<=>)&|&(?=>))++))'
set -g __aw_simple_command '(?s)#\N*(*SKIP)(*FAIL)|(?:\w+=(?&__aw_w)?\h+)*+(?<__aw_programs>(?&__aw_w))\h*(?<__aw_arguments>(?:(?!#)(?&__aw_w)\h*)*+)'$__aw_word
set -g __aw_launcher_names (string replace -r ':.*' '' -- $__aw_launchers)
set -g __aw_verb_programs (string replace -rf ' .*' '' -- $__aw_interactive)

# Prints the name of the program that a word stands for. It expands nothing but a plain variable.
function __aw_program_name -a word
    set word (string unescape -- $word; or echo $word)
    if string match -rq '^\$(?<__aw_variable>\w+)$' -- "$word"
        set word (string split ' ' -- $$__aw_variable)[1]
    end
    string replace -ar '(?s).*/|[[:cntrl:]\x5c]' '' -- "$word" | string sub -l 64
end

# Prints what follows the options of a launcher, such as sudo.
function __aw_launched -a launcher arguments
    set -l letters (string replace -rf "^\Q$launcher\E:" '' -- $__aw_launchers)
    set -l long (string join '|' -- $__aw_long_options)
    string replace -r "^(?:(?:(?:-[^-\s$letters]*[$letters]|$long)\h+(?&__aw_w)|-(?&__aw_w)?|[\d.]+[smhd]?|\d*[<>&]+\h*(?&__aw_w))(?:\h+|\z))*$__aw_word" '' -- $arguments
end

# Prints the line that an alias stands for, or the job that fg resumes.
function __aw_meaning -a program arguments
    if test $program = fg
        set -l job (jobs (string match -ar '\S+' -- $arguments) 2>/dev/null)[1]
        set -g __aw_resumed (string match -r '^\d+' -- $job)
        set -q __aw_agents[1]; and string match -q '*aw wrap *' -- $job; and __aw_title_resumed_agent
        string replace -r '^.*\t' '' -- $job
    else
        set -l lines (functions --no-details -- $program)
        string match -q -- "*--description 'alias *" $lines[1]; and string replace -- '$argv' $arguments $lines[2]
    end
end

# __aw_read_line LINE [NAME...] sets __aw_name, and __aw_quiet if one of the line's programs is interactive.
# The first that is more than a preamble, such as cd, names the line. Each NAME is an alias that is already expanded.
function __aw_read_line
    string match -arq -- $__aw_simple_command $argv[1]
    for program in $__aw_programs
        set -l arguments $__aw_arguments[1]
        set -e __aw_arguments[1]
        string match -rq '^[\w.+-]{1,64}\z' -- $program; or set program (__aw_program_name $program)
        set -l inner
        switch "$program"
            case ''
                continue
            case $__aw_launcher_names
                set inner (__aw_launched $program $arguments)
            case $__aw_agents
                __aw_wrap_if_new $program
            case $argv[2..] $__aw_preambles
            case '*'
                if functions -q -- $program; or test $program = fg
                    set inner (__aw_meaning $program $arguments)
                end
        end
        if test -n "$inner"
            __aw_read_line "$inner" $argv[2..] $program
        else
            __aw_read_program $program $arguments
        end
    end
end

function __aw_read_program -a program arguments
    switch $program
        case $__aw_interactive
            set -g __aw_quiet 1
        case $__aw_interpreters
            string match -rq '^(-\S*\h*)*$|^(-\S*\h+)*-i(\h|$)' -- $arguments; and set -g __aw_quiet 1
        case $__aw_verb_programs
            string match -rq '^(?<__aw_verb>\S*)' -- $arguments
            contains -- "$program $__aw_verb" $__aw_interactive; and set -g __aw_quiet 1
        case fg $__aw_launcher_names
        case '*'
            contains -- $program $__aw_plain; or set -g __aw_plain $program $__aw_plain[1..99]
    end
    if test -z "$__aw_name"; or begin
            contains -- $__aw_name $__aw_preambles; and not contains -- $program $__aw_preambles
        end
        set -g __aw_name $program
    end
end
