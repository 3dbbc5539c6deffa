% Declared here so that it reaches Gecode as it is, and is not decomposed.
predicate all_different_int(array[int] of var int: x);

array[1..4, 1..4] of var 1..16: x;
constraint all_different_int(array1d(x));
constraint forall(i in 1..4)(sum(row(x, i)) = 34 /\ sum(col(x, i)) = 34);
constraint sum(i in 1..4)(x[i, i]) = 34 /\ sum(i in 1..4)(x[i, 5 - i]) = 34;
solve :: int_search(array1d(x), first_fail, indomain) satisfy;
