predicate fzn_alldifferent_except_0(array[int] of var int: vs) =
  tremaux_all_different_except(vs, 0);
