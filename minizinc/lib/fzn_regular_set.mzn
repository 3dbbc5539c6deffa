predicate fzn_regular_set(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F) =
  tremaux_automaton(x, q0, [state | state in F],
    [[state, value, d[state, value]][part] | state in 1..Q, value in S, part in 1..3 where d[state, value] != 0]);

% The standard library keeps this overload in the same file, and declares it elsewhere.
predicate fzn_regular(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F) =
  fzn_regular_set(x, Q, S, d, q0, F);
