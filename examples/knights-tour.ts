// A knight visits every square once, from a corner.
//   tremaux find examples/knights-tour.ts --params '{"size": 8}'
import { type Picture, problem } from 'tremaux';

export default function knightsTour({ size = 8 }) {
  const squares = [...Array(size * size).keys()];
  const isMove = (a: number, b: number) =>
    Math.abs((a % size) - (b % size)) * Math.abs(Math.floor(a / size) - Math.floor(b / size)) === 2;
  const moves = squares.map((from) => squares.filter((to) => isMove(from, to)));

  return problem({
    start: () => ({ tour: [0], seen: squares.map((square) => square === 0) }),
    choices({ tour, seen }) {
      const exits = (square: number) => moves[square].filter((next) => !seen[next]);
      // Warnsdorff's rule: go first where there are fewest ways on.
      return exits(tour[tour.length - 1]).sort((a, b) => exits(a).length - exits(b).length);
    },
    apply({ tour, seen }, square) {
      tour.push(square);
      seen[square] = true;
    },
    undo({ tour, seen }, square) {
      tour.pop();
      seen[square] = false;
    },
    isSolution: ({ tour }) => tour.length === squares.length,
    label: (_, square) => `row ${Math.floor(square / size)}, column ${square % size}`,
    solution: ({ tour }) => tour.map((square) => [Math.floor(square / size), square % size]),
  });
}

/** For the page: the board, with the number of each move. */
export function picture({ tour, seen }: { tour: number[]; seen: boolean[] }): Picture {
  const size = Math.sqrt(seen.length);
  const board = Array.from({ length: size }, () => Array(size).fill(null));
  for (const [move, square] of tour.entries())
    board[Math.floor(square / size)][square % size] = {
      text: move + 1,
      group: move === tour.length - 1 ? 'knight' : 'visited',
    };
  return board;
}
