predicate fzn_subcircuit(array[int] of var int: x) =
  tremaux_subcircuit(tremaux_places(x, index_set(x)));
