predicate fzn_regular_set(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0, set of int: F) =
  tremaux_automaton(x, q0, [state | state in F],
    [[state, value, d[state, value]][part] | state in 1..Q, value in S, part in 1..3 where d[state, value] != 0]);
