predicate fzn_disjunctive_opt(array[int] of var opt int: s, array[int] of var int: d) =
  tremaux_disjunctive([deopt(start) | start in s], tremaux_sizes([occurs(s[i]) * d[i] | i in index_set(s)]));
