# Prints the number of each stopped job. fish gives Ctrl-Z no status, so only a new one tells of it.
function __aw_stopped_jobs
    jobs | string replace -rf -- '^(\d+)\t.*\t'(_ stopped)'\t.*' '$1'
end

# Sets __aw_value to __aw_name, encoded. That is slow, so the last hundred are kept.
function __aw_encode_name
    if not string match -rq -- "^\Q$__aw_name\E\t(?<__aw_value>.*)" $__aw_encoded
        set -g __aw_value (__aw_encode $__aw_name)
        set -g __aw_encoded $__aw_name\t$__aw_value $__aw_encoded[1..99]
    end
end

function __aw_preexec --on-event fish_preexec
    set -e -g __aw_quiet __aw_resumed __aw_were_stopped
    # Most lines are one command, of a program that has run before and whose arguments don't matter.
    if not string match -rq -- '^\h*(?<__aw_name>[\w.+-]+)(?:\h[^;|&\n]*)?\z' $argv[1]; or not contains -- $__aw_name $__aw_plain; or functions -q -- $__aw_name
        set -g __aw_name ''
        __aw_read_line $argv[1]
        set -q __aw_quiet; and set -g __aw_name ''
    end
    jobs -q; and set -g __aw_were_stopped (__aw_stopped_jobs | string match -v -- "$__aw_resumed")
    __aw_encode_name
    __aw_send aw_info '' attention '' running $__aw_value
end

# __aw_failure STATUS prints the record.
function __aw_failure -a last
    printf '{"state":"error","ended":true,"worked":%d' (math -s0 "floor($CMD_DURATION / 1000)")
    __aw_json_text name $__aw_name
    __aw_json_text message "exit status $last"
    __aw_json_text host $hostname
    __aw_json_text cwd (string sub -l 512 -- $PWD | string collect)
    __aw_json_text episode shell-$fish_pid-(random 1000000 999999999)
    printf '}'
end

# __aw_long_line STATUS sets __aw_ending.
function __aw_long_line -a last
    set -q __aw_quiet; and return
    for job in (__aw_stopped_jobs)
        contains -- $job $__aw_were_stopped; or return
    end
    switch $last
        case 0
            set -g __aw_ending attention (__aw_encode 1)
        case 130 141 # Interrupted, or left by its reader.
        case '*'
            set -g __aw_ending aw_info (__aw_encode (__aw_failure $last)) aw_state (__aw_encode error)
    end
end

if test $__aw_long_command_s -gt 0
    function __aw_postexec --on-event fish_postexec
        set -l last $status
        test 0$CMD_DURATION -gt {$__aw_long_command_s}000; and __aw_long_line $last
    end
else
    functions -e __aw_postexec
end

function __aw_prompt --on-event fish_prompt
    __aw_send running '' $__aw_ending aw_state ''
    set -g __aw_ending
end

# A regular expression's captures land in the globals of their names, where there are such.
set -g __aw_name $__aw_name
set -g __aw_value
set -g __aw_plain
set -g __aw_encoded
