predicate fzn_cumulative(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r, var int: b) =
  if length(s) = 0 then true else tremaux_cumulative(s, tremaux_sizes(d), tremaux_sizes(r), b) endif;
