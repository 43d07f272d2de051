# Sets `program` to what the simple command in `words` runs, and leaves its arguments there.
__aw_find_program() {
  local word options
  program=
  while (( $#words )); do
    word=${(Q)words[1]}
    shift words
    if [[ -n $options && $word == --* ]]; then
      if (( ${__aw_long_options[(Ie)$word]} )); then words[1]=(); fi
    elif [[ -n $options && $word == -* ]]; then
      if [[ -z ${word#*[$options]} ]]; then words[1]=(); fi
    elif [[ -n $options && $word == [0-9]* && ${word%[smhd]} != *[^0-9.]* ]]; then
      : # A time-out or a priority.
    elif [[ $word == *=\( ]]; then
      words=() # An array's values.
    elif [[ $word != [A-Za-z_]*=* || ${word%%=*} == */* ]]; then
      if [[ $word == \$[A-Za-z_]* && ${word#?} != *[^A-Za-z0-9_]* ]]; then word=${${(P)${word#?}}%% *}; fi
      program=${word##*/}
      options=${__aw_launchers[(r)${(b)program}:*]#*:}
      [[ -n $options ]] || return 0
    fi
  done
}

# Succeeds if `program`, with the arguments in `words`, is one that the user sits in front of.
__aw_is_interactive() {
  local with_verb="$program ${words[1]}"
  (( ${__aw_interactive[(Ie)$program]} || ${__aw_interactive[(Ie)$with_verb]} )) && return
  (( ${__aw_interpreters[(Ie)$program]} )) && [[ ${words[(I)-i]} != 0 || -z ${words[(r)[^-]*]} ]]
}

# Succeeds if a program's name is all that matters of its command.
__aw_is_plain() {
  [[ $1 != fg && $1 != *[^A-Za-z0-9_.+-]* ]] &&
    (( ! ${__aw_interpreters[(Ie)$1]} && ! ${__aw_launchers[(I)$1:*]} && ! ${__aw_interactive[(I)$1 *]} ))
}

# Reads the simple command in `words`. The first that is more than a preamble, such as cd, names the line.
__aw_read_command() {
  local program job
  __aw_find_program
  if [[ $program == fg || $program == %* ]]; then
    job=${${program#fg}:-${words[1]:-%+}}
    job=${jobtexts[$job]}
    if [[ -n $job && -z $resumed ]]; then
      resumed=1 __aw_read_line $job
      return
    fi
  fi
  [[ -n $program ]] || return 0
  if (( ${__aw_agents[(Ie)$program]} )); then __aw_wrap_if_new $program; fi
  if __aw_is_interactive; then
    __aw_quiet=1
  elif [[ -z $__aw_name ]] || (( ${__aw_preambles[(Ie)$__aw_name]} && ! ${__aw_preambles[(Ie)$program]} )); then
    __aw_name=${${program//[[:cntrl:]]/}[1,64]}
  fi
}

# __aw_read_line LINE sets __aw_name, and __aw_quiet if one of its programs is interactive.
__aw_read_line() {
  local token redirected
  local -a words
  for token in ${(z)1[1,4096]} ';'; do
    case $token in
      ';' | '|' | '||' | '|&' | '&&' | '&' | '&|' | '&!' | ')')
        if (( $#words )); then __aw_read_command; fi
        words=()
        ;;
      '<<' | '<<-') # What follows is a here-document's text.
        __aw_read_command
        return
        ;;
      *[\<\>] | *[\<\>][\&\|]) redirected=1 ;;
      *) if [[ -n $redirected ]]; then redirected=; else words+=($token); fi ;;
    esac
  done
}
