predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) != length(invf) then false
  else tremaux_inverse(tremaux_places(f, index_set(invf)), tremaux_places(invf, index_set(f))) endif;
