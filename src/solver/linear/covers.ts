// If some items of a knapsack cannot all be taken, one of them is not. The other items are then lifted into that cut one
// by one, each with the best coefficient that is valid (Gu, Nemhauser and Savelsbergh, 1998).
import { type Box, Row } from './row.js';

/** The most that a cut's coefficients may add up to while it is being lifted. */
const MOST_PROFIT = 400;

/** A column that has two values, or its opposite, so that its weight is above 0. */
interface Item {
  readonly column: number;
  readonly sign: number;
  readonly weight: number;
  readonly value: number;
}

/** A cut in the making. */
class Lifting {
  readonly profits = new Map<Item, number>();
  /** By profit, the least weight of items that have at least so much. */
  private lightest = [0];

  get total(): number {
    return this.lightest.length - 1;
  }

  add(item: Item, profit: number, most: number = Infinity): void {
    if (profit <= 0) return;
    const { lightest } = this;
    this.profits.set(item, profit);
    this.lightest = Array.from({ length: Math.min(most + 1, lightest.length + profit) }, (_, wanted) =>
      Math.min(
        lightest[wanted] ?? Infinity,
        (lightest[Math.max(0, wanted - profit)] ?? Infinity) + item.weight,
      ),
    );
  }

  /** The most profit that fits. */
  within(capacity: number): number {
    return this.lightest.findLastIndex((weight) => weight <= capacity);
  }
}

/** The fullest items that overflow the capacity, without any that is not needed for that. */
function coverOf(items: readonly Item[], capacity: number): Item[] | undefined {
  const cover: Item[] = [];
  let excess = -capacity;
  for (const item of items) {
    if (excess > 0) break;
    cover.push(item);
    excess += item.weight;
  }
  if (excess <= 0) return undefined;
  return cover.reverse().filter(({ weight, value }) => {
    const isNeeded = value > 1 - 1e-6 || weight >= excess;
    if (!isNeeded) excess -= weight;
    return isNeeded;
  });
}

/** For the side `most` of a row with the sign 1, and for `least` with -1. Wider columns are taken at their least. */
export function coverCut(row: Row, sign: number, { mins, maxs }: Box, point: Float64Array): Row | undefined {
  let capacity = sign > 0 ? row.most : -row.least;
  const items: Item[] = [];
  for (const [term, column] of row.columns.entries()) {
    const weight = sign * row.coefficients[term];
    const least = weight > 0 ? mins[column] : maxs[column];
    capacity -= weight * least;
    if (maxs[column] - mins[column] === 1)
      items.push({
        column,
        sign: Math.sign(weight),
        weight: Math.abs(weight),
        value: Math.abs(point[column] - least),
      });
  }
  if (items.every(({ weight }) => weight === items[0].weight) || capacity < 0) return undefined;
  items.sort((a, b) => b.value - a.value || b.weight - a.weight);
  const cover = coverOf(items, capacity);
  const held = cover?.filter(({ value }) => value > 1 - 1e-6) ?? [];
  if (!cover || held.length === cover.length) return undefined;
  const lifting = new Lifting();
  let room = held.reduce((left, { weight }) => left - weight, capacity);
  if (room < 0) return undefined;
  for (const item of cover) if (!held.includes(item)) lifting.add(item, 1);
  let most = lifting.within(room);
  const inCover = new Set(cover);
  const late = items.filter((item) => {
    const isEarly = item.value > 1e-6 && item.weight <= room;
    if (isEarly && !inCover.has(item)) lifting.add(item, most - lifting.within(room - item.weight));
    return !isEarly && !inCover.has(item);
  });
  for (const item of held) {
    if (lifting.total > MOST_PROFIT) return undefined;
    room += item.weight;
    const profit = lifting.within(room) - most;
    lifting.add(item, profit);
    most += profit;
  }
  for (const item of late)
    if (item.weight <= room) lifting.add(item, most - lifting.within(room - item.weight), most);
  const terms = [...lifting.profits];
  return new Row(
    terms.map(([{ column }]) => column),
    terms.map(([item, profit]) => item.sign * profit),
    -Infinity,
    terms.reduce(
      (sum, [{ column, sign: own }, profit]) => sum + profit * (own > 0 ? mins[column] : -maxs[column]),
      most,
    ),
  );
}
