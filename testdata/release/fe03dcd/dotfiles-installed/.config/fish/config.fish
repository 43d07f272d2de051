set -g fish_greeting

# >>> aw fish >>>
if status is-interactive; and command -q aw; aw gen fish --wrap-agents | source; end
# <<< aw fish <<<
