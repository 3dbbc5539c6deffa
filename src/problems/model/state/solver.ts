import type { Program } from '../program.js';
import { propagatorsFor } from '../propagators/index.js';
import type { Propagator } from '../propagators/propagator.js';
import { Agenda, IDLE } from './agenda.js';
import { Domains } from './domains.js';
import { hasImpossibleCycle } from './precedence-cycles.js';

/** Propagation that runs this long is most likely moving wide bounds a step at a time. */
const patienceFor = (propagators: number): number => 20_000 + 30 * propagators;

/** A program's domains and propagators. It knows nothing of branching. */
export class Solver {
  readonly program: Program;
  readonly domains: Domains;
  readonly propagators: readonly Propagator[];
  /** The propagator that last failed, until someone clears it. */
  culprit: Propagator | undefined;
  private readonly agenda: Agenda;
  private readonly isIdempotent: Uint8Array;
  private isRootFeasible: boolean | undefined;

  constructor(program: Program) {
    this.program = program;
    this.propagators = program.definitions.concat(program.rules).flatMap(propagatorsFor);
    this.isIdempotent = Uint8Array.from(this.propagators, (each) => Number(each.isIdempotent));
    this.agenda = new Agenda(program.mins.length, this.propagators);
    this.domains = new Domains(program.mins, program.maxs, this.agenda);
  }

  /** Goes back to the root, and says whether propagation leaves any hope there. */
  restart(): boolean {
    const { trail } = this.domains;
    while (trail.depth > 0) trail.undo();
    if (this.isRootFeasible === undefined) {
      for (const index of this.propagators.keys()) this.agenda.add(index);
      this.isRootFeasible = this.propagate();
      this.agenda.clear();
    }
    return this.isRootFeasible;
  }

  /** Ends a step that began with a mark on the trail: propagates its changes, or takes it back and returns false. */
  settle(isFeasible: boolean): boolean {
    const holds = isFeasible && this.propagate();
    this.agenda.clear();
    if (!holds) this.domains.trail.undo();
    return holds;
  }

  /** Adding 0 turns the -0 of rounding into 0. */
  valuesOf(variables: readonly number[]): number[] {
    return variables.map((variable) => this.domains.min(variable) + 0);
  }

  /** Runs to a fixed point, or stops short of a distant one and leaves the rest to the search, which can be interrupted. */
  private propagate(): boolean {
    const { agenda, domains, propagators, isIdempotent } = this;
    let patience = patienceFor(propagators.length);
    for (let index = agenda.take(); index !== IDLE; index = agenda.take()) {
      if (isIdempotent[index] === 0) agenda.release(index);
      const holds = propagators[index].propagate(domains);
      if (isIdempotent[index] === 1) agenda.release(index);
      if (!holds) {
        this.culprit = propagators[index];
        return false;
      }
      if (--patience !== 0) continue;
      if (hasImpossibleCycle(propagators, domains)) return false;
      agenda.isWeary = true;
    }
    return true;
  }
}
