include "fzn_cumulative.mzn";

% Each pair is apart along some axis. Besides, what crosses any line must fit along it, which pairs do not show.
predicate fzn_diffn(array[int] of var int: x, array[int] of var int: y,
                    array[int] of var int: dx, array[int] of var int: dy) =
  forall(i, j in index_set(x) where i < j)(
    x[i] + dx[i] <= x[j] \/ y[i] + dy[i] <= y[j] \/ x[j] + dx[j] <= x[i] \/ y[j] + dy[j] <= y[i]
  ) /\
  if length(x) > 2 /\ forall(v in array1d(x) ++ array1d(y) ++ array1d(dx) ++ array1d(dy))(has_bounds(v))
     /\ lb_array(dx) >= 0 /\ lb_array(dy) >= 0 then
    fzn_cumulative(x, dx, dy, max(i in index_set(y))(ub(y[i]) + ub(dy[i])) - lb_array(y)) /\
    fzn_cumulative(y, dy, dx, max(i in index_set(x))(ub(x[i]) + ub(dx[i])) - lb_array(x))
  endif;
