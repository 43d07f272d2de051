PS1='READY%?> '
