alias print='echo aliased' sed='echo aliased'
setopt no_unset err_return no_clobber ksh_arrays sh_word_split sh_glob ksh_glob extended_glob rc_quotes rc_expand_param
setopt glob_subst warn_create_global warn_nested_var all_export octal_zeroes no_function_argzero
IFS=:
