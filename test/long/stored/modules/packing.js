// Stored files know this module by its text, so never change it, or the files that it uses.
import { readFileSync } from 'node:fs';
import { backtrack } from 'tremaux';
import { CAPACITY } from './capacity.js';

const weights = JSON.parse(readFileSync(new URL('./weights.json', import.meta.url), 'utf8'));
const total = (taken) => taken.reduce((sum, weight) => sum + weight, 0);

export default backtrack(
  ({ choose, check }) => {
    const taken = weights.filter(() => choose([false, true]));
    check(total(taken) <= CAPACITY);
    return taken;
  },
  { cost: total, goal: 'maximize' },
);
