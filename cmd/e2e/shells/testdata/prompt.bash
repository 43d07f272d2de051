PS1='READY$?> '
