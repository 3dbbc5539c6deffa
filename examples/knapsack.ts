// The most valuable load that fits, as a tree of immutable nodes.
//   tremaux best examples/knapsack.ts --params '{"capacity": 50}'
import { tree } from 'tremaux';

const ITEMS = [
  { name: 'camera', weight: 10, value: 60 },
  { name: 'stove', weight: 20, value: 100 },
  { name: 'tent', weight: 30, value: 120 },
  { name: 'chair', weight: 25, value: 40 },
];

export default function knapsack({ capacity = 50, items = ITEMS }) {
  const densestFirst = items.toSorted((a, b) => b.value / b.weight - a.value / a.weight);
  return tree({
    root: { next: 0, room: capacity, value: 0, packed: [] as string[] },
    children(node) {
      const item = densestFirst[node.next];
      const skip = { ...node, next: node.next + 1 };
      return [
        {
          ...skip,
          room: node.room - item.weight,
          value: node.value + item.value,
          packed: [...node.packed, item.name],
        },
        skip,
      ];
    },
    allows: (_, child) => child.room >= 0,
    why: (node, child) => `it weighs ${node.room - child.room}, and there is room for only ${node.room}`,
    isSolution: (node) => node.next === items.length,
    solution: (node) => [...node.packed],
    label: (node, child) =>
      `${child.packed.length > node.packed.length ? 'pack' : 'leave'} the ${densestFirst[node.next].name}`,
    goal: 'maximize',
    cost: (node) => node.value,
    // No load can beat filling the rest of the room with the densest item left.
    bound(node) {
      const item = densestFirst[node.next];
      return node.value + (item ? (node.room * item.value) / item.weight : 0);
    },
  });
}

export const picture = ({ room, value }: { room: number; value: number }) => ({ room, value });
