// Seats guests at tables. With fewer seats, `tremaux explain` names the rules that cannot all hold.
//   tremaux best examples/wedding.ts --params '{"seats": 4}'
import { Model } from 'tremaux';

const GUESTS = [
  'bride',
  'groom',
  'mother',
  'father',
  'aunt',
  'uncle',
  'cousin',
  'boss',
  'neighbor',
  'teacher',
] as const;
const TABLES = ['top', 'garden', 'window'] as const;
type Pair = readonly [(typeof GUESTS)[number], (typeof GUESTS)[number]];

const TOGETHER: Pair[] = [
  ['bride', 'groom'],
  ['bride', 'mother'],
  ['mother', 'father'],
  ['aunt', 'uncle'],
];
const APART: Pair[] = [
  ['uncle', 'father'],
  ['boss', 'cousin'],
];
const FRIENDS: Pair[] = [
  ['cousin', 'aunt'],
  ['boss', 'uncle'],
  ['neighbor', 'teacher'],
  ['teacher', 'cousin'],
];

export default function wedding({ seats = 4 }) {
  return new Model((m) => {
    const table = m.record(GUESTS, () => m.choice(TABLES));

    m.require(table.bride.eq('top')).named('the bride sits at the top table');
    for (const name of TABLES)
      m.require(m.count(Object.values(table), name).le(seats)).named(`a table seats ${seats}`);
    for (const [a, b] of TOGETHER) m.require(table[a].eq(table[b])).named(`${a} sits with ${b}`);
    for (const [a, b] of APART) m.require(table[a].ne(table[b])).named(`${a} avoids ${b}`);
    // A wish is not required. It costs 1 if it is not granted.
    m.minimize(m.sum(FRIENDS.map(([a, b]) => table[a].ne(table[b]))));
    return table;
  });
}
