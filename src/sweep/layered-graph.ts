// A sweep that keeps how its states lead to each other, so that its solutions can be counted again by step or by cost. Counts are
// worked out modulo a few numbers and then put together, which is far quicker than to add big integers.
import { type Effort, nodesLeft } from '../core/effort.js';
import type { Steps } from '../core/steps.js';
import { commonDivisor } from '../support/common-divisor.js';
import { memoryFor, type SweepPlan } from './plan.js';
import { Stepper } from './stepper.js';
import { MOST_WORKSPACE_BYTES, viewOf, Workspace, waysOf } from './workspace.js';

/** For a plan in which each step has two choices, and each choice one way. */
export interface LayeredGraph {
  /** By step, at twice a state's place plus a choice: the child's place in the next layer, or -1. */
  readonly layers: readonly Int32Array[];
  readonly total: bigint;
  readonly bytesLeft: number;
}

/** Undefined if the memory will not do. */
export function* layeredGraphOf(plan: SweepPlan, effort: Effort): Steps<LayeredGraph | undefined> {
  const workspace = new Workspace(plan);
  const stepper = new Stepper(workspace);
  const [layers, { nodes }] = [[] as Int32Array[], effort];
  let bytesLeft = memoryFor(effort.question) * 2 ** 20;
  stepper.nodeLimit = nodesLeft(effort);
  workspace.clear(workspace.bytesFor(1));
  workspace.append(workspace.recordOf({ key: plan.root, ways: 1n }, workspace.recordBytes));
  for (let step = 0, bits = 0; step < plan.steps.length; step++) {
    if (step % 16 === 0) bits = workspace.group(0, 0).bits + Math.log2(workspace.count + 1);
    bits += Math.log2(plan.steps[step].growth);
    const recordBytes = Math.max(workspace.recordBytes, workspace.bytesFor(bits));
    // A state takes two children here, and its count in a later pass.
    bytesLeft -= 12 * workspace.count;
    if (workspace.roomFor(step, recordBytes) > Math.min(MOST_WORKSPACE_BYTES / 2, bytesLeft))
      return undefined;
    for (const _ of stepper.step(step, recordBytes, 'with links')) {
      effort.nodes = nodes + stepper.nodes;
      yield;
    }
    const links = workspace.links();
    const children = new Int32Array(links.length / 2);
    for (let link = 0; link < children.length; link++)
      children[link] = links[2 * link + 1] === 0 ? -1 : links[2 * link];
    layers.push(children);
  }
  effort.nodes = nodes + stepper.nodes;
  const { count, keyBytes, recordBytes } = workspace;
  return {
    layers,
    bytesLeft,
    total: count === 0 ? 0n : waysOf(viewOf(workspace.records()), 0, keyBytes, recordBytes),
  };
}

function inverseOf(value: bigint, modulus: bigint): bigint {
  let [rest, next, factor, nextFactor] = [value, modulus, 1n, 0n];
  while (next > 0n)
    [rest, next, factor, nextFactor] = [next, rest % next, nextFactor, factor - (rest / next) * nextFactor];
  return (factor + modulus) % modulus;
}

/** Numbers of at most `most`, from their remainders by moduli below a limit that share no divisor. */
function* fromRemainders(
  most: bigint,
  limit: number,
  remaindersBy: (modulus: number) => Steps<Float64Array>,
): Steps<bigint[]> {
  let [numbers, product]: [bigint[], bigint] = [[], 1n];
  for (let modulus = limit - 1; product <= most; modulus--) {
    const big = BigInt(modulus);
    if (commonDivisor(modulus, Number(product % big)) !== 1) continue;
    const inverse = inverseOf(product % big, big);
    numbers = Array.from(yield* remaindersBy(modulus), (remainder, place) => {
      const known = numbers[place] ?? 0n;
      return known + product * (((BigInt(remainder) + big - (known % big)) * inverse) % big);
    });
    product *= big;
  }
  return numbers;
}

const sizeAfter = (layers: readonly Int32Array[], step: number): number =>
  (layers[step + 1]?.length ?? 2) / 2;

/** The ways to reach each state of the next layer. */
function stepForward(children: Int32Array, ways: Int32Array, next: Int32Array, modulus: number): Int32Array {
  for (let link = 0; link < children.length; link++) {
    const child = children[link];
    if (child < 0) continue;
    const sum = next[child] + ways[link >> 1] - modulus;
    next[child] = sum + (modulus & (sum >> 31));
  }
  return next;
}

/** Replaces the ways to reach each state with the ways to go on from it. Returns the solutions that make the second choice here. */
function stepBack(children: Int32Array, ways: Int32Array, onward: Int32Array, modulus: number): number {
  let chosen = 0;
  for (let state = 0; state < ways.length; state++) {
    const first = children[2 * state] < 0 ? 0 : onward[children[2 * state]];
    const second = children[2 * state + 1] < 0 ? 0 : onward[children[2 * state + 1]];
    chosen += ways[state] * second;
    if ((state & 15) === 15) chosen -= Math.floor(chosen / modulus) * modulus;
    const sum = first + second - modulus;
    ways[state] = sum + (modulus & (sum >> 31));
  }
  return (chosen + modulus) % modulus;
}

/** By step, the solutions that make its second choice. */
export function countsByStep({ layers, total }: LayeredGraph): Steps<bigint[]> {
  // Sixteen products of remainders must add up exactly.
  return fromRemainders(total, 2 ** 24, function* (modulus) {
    const ways: Int32Array[] = [Int32Array.of(1)];
    for (const [step, children] of layers.entries()) {
      ways.push(stepForward(children, ways[step], new Int32Array(sizeAfter(layers, step)), modulus));
      yield;
    }
    const counts = new Float64Array(layers.length);
    ways[layers.length][0] = 1;
    for (let step = layers.length - 1; step >= 0; step--, yield)
      counts[step] = stepBack(layers[step], ways[step], ways[step + 1], modulus);
    return counts;
  });
}

/** For each state, the ways to go on from it at each cost from its least up. They lie from its start up to the next state's. */
interface Spans {
  readonly leasts: Float64Array;
  readonly starts: Float64Array;
}

const LAST_SPANS: Spans = { leasts: Float64Array.of(0), starts: Float64Array.of(0, 1) };

function spansBefore(children: Int32Array, cost: number, after: Spans): Spans {
  const spans = {
    leasts: new Float64Array(children.length / 2),
    starts: new Float64Array(children.length / 2 + 1),
  };
  for (let state = 0; state < spans.leasts.length; state++) {
    let least = Infinity;
    let end = -Infinity;
    for (let choice = 0; choice < 2; choice++) {
      const child = children[2 * state + choice];
      if (child < 0 || after.leasts[child] === Infinity) continue;
      const first = after.leasts[child] + choice * cost;
      least = Math.min(least, first);
      end = Math.max(end, first + after.starts[child + 1] - after.starts[child]);
    }
    spans.leasts[state] = least;
    spans.starts[state + 1] = spans.starts[state] + Math.max(0, end - least);
  }
  return spans;
}

function addSpans(
  children: Int32Array,
  cost: number,
  spans: Spans,
  after: Spans,
  onward: Float64Array,
  ways: Float64Array,
  modulus: number,
): void {
  ways.fill(0, 0, spans.starts[spans.leasts.length]);
  for (let link = 0; link < children.length; link++) {
    const child = children[link];
    if (child < 0 || after.leasts[child] === Infinity) continue;
    let to =
      (spans.starts[link >> 1] + after.leasts[child] + (link & 1) * cost - spans.leasts[link >> 1]) | 0;
    for (let from = after.starts[child] | 0, end = after.starts[child + 1] | 0; from < end; from++, to++) {
      const sum = ways[to] + onward[from];
      ways[to] = sum < modulus ? sum : sum - modulus;
    }
  }
}

/** `costs` are whole numbers: by step, that of its second choice. Undefined if the memory will not do. */
export function* countsByCost(
  { layers, total, bytesLeft }: LayeredGraph,
  costs: readonly number[],
): Steps<Map<number, bigint> | undefined> {
  if (total === 0n) return new Map();
  let [first, longest] = [LAST_SPANS, 1];
  for (let step = layers.length - 1; step >= 0; step--, yield) {
    first = spansBefore(layers[step], costs[step], first);
    longest = Math.max(longest, first.starts[first.leasts.length]);
  }
  if (16 * longest > Math.min(bytesLeft, MOST_WORKSPACE_BYTES)) return undefined;
  let [ways, onward] = [new Float64Array(longest), new Float64Array(longest)];
  const counts = yield* fromRemainders(total, 2 ** 52, function* (modulus) {
    ways[0] = 1;
    for (let step = layers.length - 1, after = LAST_SPANS; step >= 0; step--, yield) {
      const spans = spansBefore(layers[step], costs[step], after);
      [ways, onward] = [onward, ways];
      addSpans(layers[step], costs[step], spans, after, onward, ways, modulus);
      after = spans;
    }
    return ways.subarray(0, first.starts[1]);
  });
  return new Map(counts.flatMap((count, place) => (count > 0n ? [[first.leasts[0] + place, count]] : [])));
}
