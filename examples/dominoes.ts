// Tile a board with dominoes. The rest of the search depends only on the cells just ahead, which is the key.
//   tremaux count examples/dominoes.ts --params '{"width": 8, "height": 8}'
import { tree } from 'tremaux';

const MOVES: Record<string, string> = { '>': 'lay one across', v: 'lay one down', '.': 'pass on' };

export default function dominoes({ width = 8, height = 8 }) {
  return tree({
    // Bit i of `ahead` says that the cell i places after `cell` is covered already.
    root: { cell: 0, ahead: 0, drawing: '' },
    *children({ cell, ahead, drawing }) {
      const isLastInRow = cell % width === width - 1;
      const next = (covered: number, mark: string) => ({
        cell: cell + 1,
        ahead: (ahead | covered) >> 1,
        drawing: drawing + mark + (isLastInRow ? '\n' : ''),
      });
      if (ahead & 1) return yield next(0, '.');
      if (!isLastInRow && !(ahead & 2)) yield next(2, '>');
      if (cell + width < width * height) yield next(1 << width, 'v');
    },
    isSolution: ({ cell }) => cell === width * height,
    solution: ({ drawing }) => drawing,
    label: ({ cell }, { drawing }) => `${MOVES[drawing.trimEnd().slice(-1)]} at cell ${cell}`,
    key: ({ cell, ahead }) => cell * 2 ** width + ahead,
  });
}
