import { AT_LEAST, AT_MOST, type Decision, EQUAL } from '../program/cube.js';
import type { Phase, Program } from '../program/program.js';
import type { Domains } from './domains.js';

export const ALL_FIXED = -1;
/** A larger domain is cut in half, and not tried value by value. */
export const MOST_LISTED = 256;
const LEAST_BLOCK = 32;

export const isHalved = (values: Phase['values'], size: number): boolean =>
  size > MOST_LISTED || values === 'split' || values === 'reverse-split';

export const isDescending = (values: Phase['values']): boolean =>
  values === 'descending' || values === 'reverse-split';

/** A run of one phase's variables, and the best of them when it was last looked at. */
class Block {
  readonly phase: Phase;
  readonly variables: Int32Array;
  best = ALL_FIXED;
  key = Infinity;

  constructor(phase: Phase, variables: Int32Array) {
    this.phase = phase;
    this.variables = variables;
  }
}

/** Among wide domains the widest goes first, so that they are halved in turn, and none down to single values too soon. */
const hardness = (size: number): number => (size <= MOST_LISTED ? size : MOST_LISTED + 64 - Math.log2(size));

/** Neighboring phases of one variable each are joined, since a phase costs time at every pick. */
function phasesOf({ phases, decisions }: Program): Phase[] {
  const joined: Phase[] = [];
  let singles: number[] | undefined;
  for (const phase of phases) {
    if (phase.variables.length > 1) joined.push(phase);
    else if (singles && joined.at(-1)?.variables === singles && joined.at(-1)?.values === phase.values)
      singles.push(...phase.variables);
    else {
      singles = [...phase.variables];
      joined.push({ variables: singles, pick: 'input-order', values: phase.values });
    }
  }
  const named = new Set(phases.flatMap(({ variables }) => variables));
  const variables = decisions.filter((variable) => !named.has(variable));
  return [...joined, { variables, pick: 'smallest-domain', values: 'ascending' }];
}

/** Picks the variable to branch on: the first of the best in the first unfinished phase. It rereads only blocks that changed. */
export class Brancher {
  /** That of the last pick. */
  phase: Phase;
  private readonly domains: Domains;
  private readonly weights: Float64Array | undefined;
  /** Block b is the domains' group b + 1. */
  private readonly blocks: Block[] = [];

  /** With weights, a domain's size is divided by its variable's. The domains must be at the root. */
  constructor(program: Program, domains: Domains, weights?: Float64Array) {
    this.domains = domains;
    this.weights = weights;
    const phases = phasesOf(program);
    const size = Math.max(LEAST_BLOCK, Math.ceil(Math.sqrt(program.decisions.length)));
    for (const phase of phases) {
      for (let start = 0; start < phase.variables.length; start += size) {
        const block = new Block(phase, Int32Array.from(phase.variables.slice(start, start + size)));
        const group = this.blocks.push(block);
        for (const variable of block.variables) domains.setGroup(variable, group);
      }
    }
    domains.touched.fill(1, 0, this.blocks.length + 1);
    this.phase = phases[0];
  }

  pick(): number {
    const { blocks } = this;
    const { touched } = this.domains;
    let best = ALL_FIXED;
    let least = Infinity;
    for (let index = 0; index < blocks.length; index++) {
      const block = blocks[index];
      if (best !== ALL_FIXED && block.phase !== this.phase) break;
      if (touched[index + 1] === 1) this.reassess(block);
      touched[index + 1] = 0;
      if (block.key >= least) continue;
      best = block.best;
      least = block.key;
      this.phase = block.phase;
    }
    return best;
  }

  /** Sets the first branch on the variable just picked. Its negation is the second. */
  decide(variable: number, decision: Decision): Decision {
    const { domains } = this;
    const { values } = this.phase;
    const size = domains.size(variable);
    const middle = domains.middle(variable);
    if (isHalved(values, size))
      return isDescending(values)
        ? decision.set(variable, AT_LEAST, middle + 1)
        : decision.set(variable, AT_MOST, middle);
    if (values === 'descending') return decision.set(variable, AT_LEAST, domains.max(variable));
    if (values === 'ascending' || !domains.allowsHoles(variable))
      return decision.set(variable, AT_MOST, domains.min(variable));
    return decision.set(
      variable,
      EQUAL,
      values === 'median' ? domains.valueAt(variable, (size - 1) >> 1) : domains.after(variable, middle - 1),
    );
  }

  private reassess(block: Block): void {
    const { domains } = this;
    const { variables, phase } = block;
    block.key = Infinity;
    for (let place = 0; place < variables.length; place++) {
      const variable = variables[place];
      if (domains.isFixed(variable)) continue;
      const key = this.keyOf(variable, phase);
      if (key >= block.key) continue;
      block.key = key;
      block.best = variable;
    }
  }

  /** The least key goes first. */
  private keyOf(variable: number, { pick }: Phase): number {
    const { domains, weights } = this;
    switch (pick) {
      case 'smallest-domain':
        return weights ? hardness(domains.size(variable)) / weights[variable] : domains.size(variable);
      case 'input-order':
        return 0;
      case 'smallest-value':
        return domains.min(variable);
      case 'largest-domain':
        return -domains.size(variable);
      case 'largest-value':
        return -domains.max(variable);
      default:
        return domains.min(variable) - domains.after(variable, domains.min(variable));
    }
  }
}
