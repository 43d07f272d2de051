set -g IFS :
set -g program 1
set -g arguments 2
set -g inner 3
fish_vi_key_bindings
