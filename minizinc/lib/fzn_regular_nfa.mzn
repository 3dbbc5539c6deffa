predicate fzn_regular_nfa(array[int] of var int: x, int: Q, int: S, array[int, int] of set of int: d, int: q0, set of int: F) =
  tremaux_automaton(x, q0, [state | state in F],
    [[state, value, next][part] | state in 1..Q, value in 1..S, next in d[state, value] diff {0}, part in 1..3]);
