# shellcheck disable=SC2034,SC2154 # The lists are generated: each is one string with a / round every word.

# Moves the first word of `rest` into `word`. It fails if there is none.
__aw_next_word() {
  rest=${rest# } && word=${rest%% *}
  if [[ $word == *[\\\'\"\`\(]* ]]; then __aw_quoted_word; else rest=${rest:${#word}+1} && [[ $word ]]; fi
}

# The same for a word that may hold spaces. It drops the quotes and expands nothing.
__aw_quoted_word() {
  local plain char quote='' depth=0
  word=
  while [[ $rest ]]; do
    plain=${rest%%[ \\\'\"\`()]*}
    word+=$plain char=${rest:${#plain}:1} rest=${rest:${#plain}+1}
    case $quote$char in
      ' ') if ((depth <= 0)); then break; fi ;;
      \\ | \"\\ | \`\\) word+=${rest:0:1} rest=${rest:1} ;;
      \'\' | \"\" | \`\`) quote= ;;
      \' | \" | \`) quote=$char ;;
      \() depth=$((depth + 1)) ;;
      \)) depth=$((depth - 1)) ;;
      *) word+=$char ;;
    esac
  done
  return 0
}

# Succeeds if `word` belongs to a launcher whose options with a value are the letters given, and skips the value.
__aw_launcher_argument() {
  case $word in
    --*) if [[ $__aw_long_options == */"$word"/* ]]; then __aw_next_word; fi ;;
    -*) if [[ -z ${word#*["$1"]} ]]; then __aw_next_word; fi ;;
    *) [[ $word == [0-9]* && ${word%[smhd]} != *[!0-9.]* ]] || return ;; # A time-out or a priority.
  esac
  return 0
}

# Replaces a `word` that is just a variable, such as $EDITOR, with the first word of its value.
__aw_expand_word() {
  local variable=${word#?}
  if [[ $variable != *[![:word:]]* && $variable != *[![:ascii:]]* ]]; then word=${!variable-} && word=${word%% *}; fi
}

# Sets `name` to the program that the simple command in `rest` runs, and leaves its arguments there.
__aw_find_program() {
  local word options=
  name=
  while __aw_next_word; do
    if [[ $word == [A-Za-z_]*=* && ${word%%=*} != */* ]] || { [[ $options ]] && __aw_launcher_argument "$options"; }; then continue; fi
    if [[ $word == \$[A-Za-z_]* ]]; then __aw_expand_word; fi
    name=${word##*/}
    [[ $__aw_launchers == */"$name":* ]] || break
    options=${__aw_launchers#*/"$name":} && options=${options%%/*}
  done
}

# Succeeds if the program `name`, with the arguments in `rest`, is one that the user sits in front of.
__aw_is_interactive() {
  local word
  if [[ $__aw_interactive == */"$name"/* ]]; then return 0; fi
  if [[ $__aw_interpreters == */"$name"/* ]]; then
    while __aw_next_word && [[ $word != -i ]]; do
      [[ $word == -* ]] || return
    done
    return 0
  fi
  [[ $__aw_interactive == */"$name "* ]] && __aw_next_word && [[ $__aw_interactive == */"$name $word"/* ]]
}

# Sets `job` to the process group of a job spec, or to 0.
__aw_find_job() {
  job=0
  builtin jobs -x builtin printf -v job %s "$1"
  if [[ $job == *[!0-9]* ]]; then job=0; fi
}

# Sets `name` and `quiet` to those of the job that fg or %N resumes.
__aw_resume() {
  local word=%+ job
  if [[ $name == %* ]]; then word=$name; elif [[ $rest ]]; then __aw_next_word; fi
  __aw_find_job "%${word#%}"
  job=${__aw_jobs[job]:-/fg} && quiet=${job%%/*} name=${job#*/}
}

# Succeeds if a program's name is all that matters of its command, and can be part of a variable's.
__aw_is_plain() {
  [[ $1 && $1 != fg && $1 != *[![:word:]]* && $1 != *[![:ascii:]]* ]] &&
    [[ $__aw_interpreters$__aw_launchers$__aw_interactive != */"$1"[/:\ ]* ]]
}

# __aw_classify COMMAND sets `quiet` for one simple command, or else `name` and its encoded `value`.
__aw_classify() {
  local rest=${1:0:4096}
  __aw_find_program
  if ((${#__aw_agents[@]})); then __aw_wrap_if_new "$name"; fi
  if [[ $name == fg || $name == %* ]]; then __aw_resume; elif __aw_is_interactive; then quiet=1 name=; fi
  name=${name//[[:cntrl:]]/} && name=${name:0:64}
  __aw_encode "$name"
  if __aw_is_plain "$name"; then builtin printf -v "__aw_plain_$name" %s "$value"; fi
}
