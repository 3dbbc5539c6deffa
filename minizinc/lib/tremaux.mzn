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
% Each edge has two ends. Any two vertices that are there are joined by vertices and edges that are.
predicate tremaux_connected(array[int] of var bool: vertices, array[int] of var bool: edges, array[int] of int: ends,
                            bool: acyclic);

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

% Accepts every word, followed by a letter that says whether the given machine accepts it. That machine's state 0 rejects for good.
% A value outside its alphabet is read as the one letter `other`.
predicate tremaux_regular_reif(array[int] of var int: x, int: Q, set of int: S, array[int, int] of int: d, int: q0,
                               set of int: F, var bool: b) =
  let {
    int: other = max(S) + 1;
    array[int] of var int: word = [if each in S then each else other endif | each in x];
  } in
  tremaux_automaton(word ++ [other + 1 + bool2int(b)], q0, [Q + 1],
    [[state, value, if state > 0 /\ value in S then d[state, value] else 0 endif][part]
     | state in 0..Q, value in S union {other}, part in 1..3] ++
    [[state, other + 1 + bool2int(state > 0 /\ state in F), Q + 1][part] | state in 0..Q, part in 1..3]);

% The edges that are there have their ends there, and all of it is one piece.
predicate tremaux_piece(array[int] of int: from, array[int] of int: to, array[int] of var bool: ns,
                        array[int] of var bool: es, bool: acyclic) =
  exists(ns) /\
  forall(e in index_set(es))((es[e] -> ns[from[e]]) /\ (es[e] -> ns[to[e]])) /\
  (acyclic -> sum(es) + 1 = sum(ns)) /\
  tremaux_connected(array1d(ns), array1d(es),
                    [[from[e], to[e]][side] + 1 - min(index_set(ns)) | e in index_set(es), side in 1..2], acyclic);

% A tree in which only s and t have fewer than two edges.
predicate tremaux_path(array[int] of int: from, array[int] of int: to, var int: s, var int: t,
                       array[int] of var bool: ns, array[int] of var bool: es) =
  ns[s] /\ ns[t] /\ tremaux_piece(from, to, ns, es, true) /\
  forall(n in index_set(ns))(
    sum(e in index_set(es) where from[e] = n \/ to[e] = n)(es[e]) + (s = n) + (t = n) = 2 * ns[n]);
