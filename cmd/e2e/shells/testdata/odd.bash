set -euCfaT -o pipefail
shopt -s extglob nullglob failglob nocasematch
shopt -u interactive_comments
IFS=:
alias printf='echo aliased' sed='echo aliased'
