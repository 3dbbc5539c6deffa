/** Shapes about 12 wide, so that color is never all that tells nodes apart. Each color is the style sheet's `--name`. */
export const GLYPHS = {
  entered: { name: 'entered', shape: 'M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0' },
  pruned: {
    name: 'pruned',
    shape: 'M-5-3.4-3.4-5 0-1.6 3.4-5 5-3.4 1.6 0 5 3.4 3.4 5 0 1.6-3.4 5-5 3.4-1.6 0z',
  },
  dead: { name: 'dead end', shape: 'M-5.5-5.5h11v11h-11z' },
  solution: {
    name: 'solution',
    shape: 'M0-10 2.9-3.9 9.5-3.1 4.6 1.5 5.9 8.1 0 4.9-5.9 8.1-4.6 1.5-9.5-3.1-2.9-3.9z',
  },
  path: {
    name: 'current path',
    shape: 'M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0M-4 0a4 4 0 1 1 8 0a4 4 0 1 1-8 0',
  },
  folded: { name: 'folded', shape: 'M0-8 10 9h-20z' },
} as const;

export type Glyph = keyof typeof GLYPHS;
