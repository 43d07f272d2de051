# Prints base64, with builtins alone. Loops are slow in fish, so each step takes the whole list:
# three bytes are eight octal digits, and two of those are one digit of base64.
function __aw_base64 -a text
    set -l escaped (string escape --style=url -- $text)
    set -l bytes (string replace -r '^[^%]' '\'$0' -- (string match -ar '%..|.' -- $escaped) | string replace % 0x)
    set -l octal (printf %08o (printf '0x%02x%02x%02x\n' $bytes) | string match -ar ..)
    set -l digits $__aw_alphabet[(printf '%d\n' 01$octal)]
    switch (math (count $bytes) % 3)
        case 1
            set digits[-2 -1] = =
        case 2
            set digits[-1] =
    end
    printf %s $digits
end

# Lists count from 1, so the digit N is kept at 64 + N, which is octal 01NN.
set -g __aw_alphabet (string split '' (string pad -w 127 ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/))

# Prints a text as __aw_send wants a VALUE.
function __aw_encode
    test -z "$argv"; and echo; or __aw_base64 $argv
end

# __aw_send NAME VALUE... sets variables in the terminal.
# The way is chosen once, because each statement costs fish some 20 microseconds.
if test -z "$TMUX"; and string match -q 'tmux*' -- "$TERM"
    # A tmux at the near end of ssh or sudo passes on only what is wrapped. aw in that tmux reads what is given as the pane's path.
    set -g __aw_forwarded 0
    function __aw_send
        printf '\e]1337;SetUserVar=%s=%s\a' $argv
        printf '\ePtmux;\e\e]1337;SetUserVar=%s=%s\a\e\\' $argv
        # fish 4 reports its folder at each prompt. That would replace this path before tmux has passed it on.
        functions -e __fish_update_cwd_osc
        set __aw_forwarded (math $__aw_forwarded + 1)
        printf '\e]7;aw:%s 0 %s\a\e[22;0t\e[23;0t' {$fish_pid}_$__aw_forwarded "$argv"
    end
else
    function __aw_send
        printf '\e]1337;SetUserVar=%s=%s\a' $argv
    end
end
if not test -t 1
    functions -e __aw_print
    functions -c __aw_send __aw_print
    function __aw_send
        test -t 2; and __aw_print $argv >&2
    end
end
if test -n "$TMUX"
    set -g __aw_bell
    functions -e __aw_send_to_pane
    functions -c __aw_send __aw_send_to_pane
    # This appends the variables to tmux's inbox, which needs no program and never waits. aw has told us the path of our bell:
    # its folder is the inbox, and its name is this pane's address. While the bell exists, someone is coming for the inbox.
    function __aw_send
        if test -O "$__aw_bell[1]"; and echo $__aw_bell[2] 0 $argv >>$__aw_bell[1]/inbox
            __aw_send_to_pane $argv
            test -e $__aw_bell[1]/$__aw_bell[2]; and return
            true >>$__aw_bell[1]/$__aw_bell[2]
            # The pause keeps aw's start from competing with the prompt.
            set -l users_pid $last_pid
            /bin/sh -c 'sleep 0.03; exec aw tmux-hook ring' </dev/null >/dev/null 2>&1 &
            builtin disown $last_pid 2>/dev/null
            set -g last_pid $users_pid
        else if command -q aw
            set -g __aw_bell (command aw tmux-hook set $argv 2>/dev/null | string split -r -m 1 /)
        end
    end
end

# __aw_json_text KEY TEXT prints a field.
function __aw_json_text -a key text
    set text (string replace -ar '[[:cntrl:]]' '' -- $text)
    set text (string replace -a \\ \\\\ -- $text | string replace -a \" \\\")
    printf ',"%s":"%s"' $key "$text"
end
