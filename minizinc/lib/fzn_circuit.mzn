predicate fzn_circuit(array[int] of var int: x) =
  forall(i in index_set(x))(x[i] != i) /\ tremaux_subcircuit(tremaux_places(x, index_set(x)));
