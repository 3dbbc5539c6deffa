include "fzn_all_different_int.mzn";

predicate fzn_alldifferent_except(array[int] of var int: vs, set of int: S) =
  if card(S) = 0 then fzn_all_different_int(vs)
  elseif card(S) = 1 then tremaux_all_different_except(vs, min(S))
  else tremaux_all_different_except([if v in S then min(S) else v endif | v in vs], min(S)) endif;
