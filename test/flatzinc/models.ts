const columns = [1, 2, 3, 4, 5, 6, 7, 8];

/** Eight queens, which have 92 solutions. */
export const QUEENS = [
  ...columns.map((column) => `var 1..8: q${column};`),
  `array [1..8] of var int: q :: output_array([1..8]) = [${columns.map((column) => `q${column}`)}];`,
  'constraint fzn_all_different_int(q);',
  ...columns.flatMap((a) =>
    columns
      .slice(a)
      .flatMap((b) => [a - b, b - a].map((gap) => `constraint int_lin_ne([1, -1], [q${a}, q${b}], ${gap});`)),
  ),
  'solve :: int_search(q, input_order, indomain_min, complete) satisfy;',
].join('\n');
