// The variables in a heap, by how much they took part in recent conflicts (VSIDS: Moskewicz and others, 2001). The earlier wins a tie.
import { List } from './lists.as';
import { activityDecay } from './parameters.as';

export const ABSENT = -1;
const RESCALE_AT: f64 = 1e100;

export const scores = new List<f64>();
const places = new List<i32>();
const order = new List<i32>();
let increment: f64 = 1;

function precedes(first: i32, second: i32): bool {
  const score = scores.items;
  return score[first] > score[second] || (score[first] === score[second] && first < second);
}

function put(variable: i32, place: i32): void {
  order[place] = variable;
  places[variable] = place;
}

function siftUp(variable: i32, from: i32): void {
  let place = from;
  for (; place > 0 && precedes(variable, order[(place - 1) >> 1]); place = (place - 1) >> 1)
    put(order[(place - 1) >> 1], place);
  put(variable, place);
}

export function insert(variable: i32): void {
  if (places[variable] !== ABSENT) return;
  order.push(variable);
  siftUp(variable, order.length - 1);
}

/** For the next variable in turn. */
export function addActivity(score: f64): void {
  scores.push(score);
  places.push(ABSENT);
  insert(scores.length - 1);
}

export function mostActive(): i32 {
  return order.length > 0 ? order[0] : ABSENT;
}

export function dropMostActive(): void {
  places[order[0]] = ABSENT;
  const size = --order.length;
  if (size === 0) return;
  const variable = order[size];
  let place = 0;
  for (let child = 1; child < size; child = 2 * place + 1) {
    if (child + 1 < size && precedes(order[child + 1], order[child])) child++;
    if (!precedes(order[child], variable)) break;
    put(order[child], place);
    place = child;
  }
  put(variable, place);
}

export function bump(variable: i32, share: f64): void {
  scores[variable] += share * increment;
  if (places[variable] !== ABSENT) siftUp(variable, places[variable]);
}

/** From 0 to 1, how active a variable has lately been. */
export function shareOf(variable: i32): f64 {
  return scores[variable] / (scores[variable] + 4 * increment);
}

/** Makes all earlier conflicts count less. */
export function decay(): void {
  increment /= activityDecay;
  if (increment < RESCALE_AT) return;
  for (let variable = 0; variable < scores.length; variable++) scores[variable] /= RESCALE_AT;
  increment /= RESCALE_AT;
}
