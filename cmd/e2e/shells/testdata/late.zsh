late() { echo late: }
precmd_functions=(late $precmd_functions)
