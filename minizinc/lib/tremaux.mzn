% The global constraints that fzn-tremaux takes whole. Values that are places in an array count from 1.
predicate tremaux_all_different_except(array[int] of var int: x, int: repeatable);
predicate tremaux_disjunctive(array[int] of var int: start, array[int] of var int: duration);
predicate tremaux_cumulative(array[int] of var int: start, array[int] of var int: duration,
                             array[int] of var int: demand, var int: capacity);
predicate tremaux_subcircuit(array[int] of var int: next);
predicate tremaux_inverse(array[int] of var int: first, array[int] of var int: second);
predicate tremaux_lexicographic(array[int] of var int: first, array[int] of var int: second, bool: strict);
% The rows follow one another.
predicate tremaux_table(array[int] of var int: x, array[int] of int: rows);
% Each transition is three numbers: a state, a value and the next state.
predicate tremaux_automaton(array[int] of var int: x, int: start, array[int] of int: accepting,
                            array[int] of int: transitions);

% Renumbers values that are places in an index set, so that they count from 1.
function array[int] of var int: tremaux_places(array[int] of var int: x, set of int: places) =
  if card(places) = 0 \/ min(places) = 1 then array1d(x) else [place + 1 - min(places) | place in x] endif;

% Of two arrays that agree as far as the shorter goes, the shorter comes first.
predicate tremaux_in_order(array[int] of var int: x, array[int] of var int: y, bool: strict) =
  let { int: n = min(length(x), length(y)) } in
  tremaux_lexicographic([array1d(x)[i] | i in 1..n], [array1d(y)[i] | i in 1..n],
                        if length(x) = length(y) then strict else length(x) > length(y) endif);

% Keeps sizes from being negative, in a way that shows in their bounds.
function array[int] of var int: tremaux_sizes(array[int] of var int: x) =
  [if has_bounds(size) /\ lb(size) >= 0 then size else let { constraint size >= 0 } in abs(size) endif | size in x];
