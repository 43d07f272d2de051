# Definitions for zsh, one a paragraph.

# Wrapped: its own redirection and zsh's short forms stay.
claude() {
  for word (a /b/claude c) echo said:$word
  noglob =claude $@
} 2>&1

# Left alone: zsh would print these quotes wrongly.
setopt rc_quotes
claude() { command claude 'a''b''c' }

# Left alone: it splits words as sh does.
echo 'claude() { box $flags; command claude "$@"; }' >~/.profile
box() { echo said:$# }
flags='a b'
emulate sh -c '. ~/.profile'

# Left alone: the path is a folder.
alias claude='echo said:moving; ~/claude'
