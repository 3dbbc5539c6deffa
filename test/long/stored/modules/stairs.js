// Stored files know this module by its text, so never change it.
import { tree } from 'tremaux';

export default ({ height }) =>
  tree({
    root: { at: 0, steps: [] },
    children: ({ at, steps }) =>
      [1, 2, 3].filter((step) => at + step <= height).map((step) => ({ at: at + step, steps: [...steps, step] })),
    isSolution: ({ at }) => at === height,
    key: ({ at }) => at,
    cost: ({ steps }) => steps.length,
  });
