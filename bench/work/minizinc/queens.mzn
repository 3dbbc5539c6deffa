% Declared here so that it reaches Gecode as it is, and is not decomposed.
predicate all_different_int(array[int] of var int: x);

int: n = 12;
array[1..n] of var 1..n: q;
constraint all_different_int(q);
constraint all_different_int([q[i] + i | i in 1..n]);
constraint all_different_int([q[i] - i | i in 1..n]);
solve :: int_search(q, first_fail, indomain) satisfy;
