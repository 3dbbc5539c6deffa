// The ways to pay 6 in coins of 1, 2 and 5, but for six of 1. The cost is the number of coins.
import { backtrack } from 'tremaux';

export default backtrack(
  ({ choose, check }) => {
    const coins = [];
    for (let rest = 6; rest > 0; rest -= coins.at(-1))
      coins.push(choose([5, 2, 1], (coin) => coin <= Math.min(rest, coins.at(-1) ?? rest)));
    check(coins.length < 6, 'too many coins');
    return coins;
  },
  { cost: (coins) => coins.length },
);
