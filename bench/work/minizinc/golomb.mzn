% Declared here so that it reaches Gecode as it is, and is not decomposed.
predicate all_different_int(array[int] of var int: x);

int: n = 10;
array[1..n] of var 0..n * n: mark;
constraint mark[1] = 0;
constraint forall(i in 2..n)(mark[i - 1] < mark[i]);
array[int] of var 1..n * n: gaps = [mark[j] - mark[i] | j in 1..n, i in 1..j - 1];
constraint all_different_int(gaps);
constraint mark[2] - mark[1] < mark[n] - mark[n - 1];
solve :: int_search(mark, input_order, indomain_min) minimize mark[n];
