# Completions for aw in fish. aw itself answers, so they always fit its version.
function __aw_complete
    set -l words (commandline -opc)[2..]
    set -l typed (commandline -ct)
    set -l answer (command aw complete $words (string unescape -- "$typed"; or string replace -ar '["\']' '' -- "$typed") 2>/dev/null)
    switch "$answer[1]"
        case files
            __fish_complete_path "$typed"
        case 'command *'
            set -l first (string split ' ' -- $answer[1])[2]
            complete --do-complete=(string join ' ' -- (string escape -- $words[$first..]) "$typed")
        case words
            string join \n -- $answer[2..]
    end
end

complete -c aw -e
complete -c aw -f -a '(__aw_complete)'
