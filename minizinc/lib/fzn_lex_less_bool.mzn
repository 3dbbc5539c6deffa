predicate fzn_lex_less_bool(array[int] of var bool: x, array[int] of var bool: y) =
  tremaux_in_order([bool2int(each) | each in x], [bool2int(each) | each in y], true);
