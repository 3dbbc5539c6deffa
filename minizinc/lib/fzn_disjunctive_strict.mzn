predicate fzn_disjunctive_strict(array[int] of var int: s, array[int] of var int: d) =
  tremaux_disjunctive(s, tremaux_sizes(d)) /\
  % Here a task of duration 0 may not lie inside another.
  forall(i, j in index_set(d) where i < j /\ (lb(d[i]) <= 0 \/ lb(d[j]) <= 0))(
    s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]
  );
