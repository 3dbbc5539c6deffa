import type { Steps } from '../../core/steps.js';
import type { Decider } from '../learning/deciders.js';
import { atLeast, atMost, type Fact, factOf, not } from '../learning/facts.js';
import { ASSUMPTION_LEVEL } from '../learning/kernel/codes.js';
import { AT_LEAST, AT_MOST, type Cube, Decision, EQUAL } from '../program/cube.js';
import type { SearchState } from './search-state.js';

type LowOf = (view: number) => number;

/** The bounds that one child of a decision sets. That a variable lacks a value sets none. */
function boundsOf({ variable, kind, value }: Decision, child: number): Fact[] {
  if (kind === EQUAL) return child === 0 ? [atLeast(variable, value), atMost(variable, value)] : [];
  const fact = (kind === AT_MOST ? atMost : atLeast)(variable, value);
  return [child === 0 ? fact : not(fact)];
}

/** The complete search of one cube: the part of the problem where some decisions hold. They are assumed, so what is learned holds everywhere. */
export class CubeSearch {
  cube: Cube = { decisions: [], children: [] };
  /** The last cube that was shown to hold nothing more. */
  refuted: Cube | undefined;
  private readonly state: SearchState;
  /** The cube whose search the trail now holds. */
  private searched: Cube | undefined;
  private lastSplit: { cube: Cube; decisions: Decision[] } | undefined;
  /** By how much to beat the best score. It grows while solutions come easily, so that a wide objective is not climbed a unit at a time. */
  private leap = 1;
  /** The work of the last easy solution. A leap gets at least twice that, or on a large model every leap would run out of work. */
  private easyWork = 0;

  constructor(state: SearchState) {
    this.state = state;
  }

  *turn(work: number, decider: Decider | undefined, leastConflicts?: number): Steps<void> {
    const { state, cube } = this;
    const { trail, learner, goal } = state;
    const { easyConflicts, leapFactor } = state.parameters;
    for (
      const stopAt = trail.work + work;
      trail.work < stopAt && cube === this.cube && !state.isFinished();
    ) {
      if (!(yield* state.settle())) return;
      const { best } = state;
      const { conflicts } = learner.store.clauses;
      const workBefore = trail.work;
      const assumptions = cube.decisions.map((decision, level) =>
        this.factFor(decision, cube.children[level]),
      );
      const leap =
        goal === undefined || !best ? 1 : Math.min(this.leap, Math.ceil((trail.span(goal) + 1) / 2));
      if (leap > 1) assumptions.push([(goal as number) ^ 1, leap - (best?.score ?? 0)]);
      this.searched = cube;
      const verdict = yield* state.solve({
        assumptions,
        decider,
        leastConflicts: leastConflicts ?? (best ? 0 : easyConflicts),
        work: leap > 1 ? Math.max(work / 4, 2 * this.easyWork) : stopAt - trail.work,
      });
      if (verdict === 'unknown') this.noteSplit();
      this.searched = undefined;
      const isEasy = verdict === 'solved' && learner.store.clauses.conflicts - conflicts <= easyConflicts;
      if (isEasy) this.easyWork = trail.work - workBefore;
      this.leap = isEasy && best ? leap * leapFactor : Math.ceil(leap / leapFactor);
      if (verdict !== 'refuted') continue;
      const { core } = learner;
      if (!core.includes(cube.decisions.length)) {
        this.refuted = cube;
        return;
      }
      if (yield* state.settle()) learner.store.addClause(core.map((place) => not(assumptions[place])));
    }
  }

  /** Decisions that lead down into the cube, for a run that stops with nothing else to record. Empty if it has none left, and then the cube is done. */
  split(): Decision[] {
    this.noteSplit();
    const { state, cube, lastSplit } = this;
    if (lastSplit?.cube === cube && lastSplit.decisions.length > 0) return lastSplit.decisions;
    const low = this.withinCube((view) => state.trail.rootLow(view));
    const halves = this.halve(low);
    if (halves.length > 0) return halves;
    // All the user's variables are fixed, so one check takes the place of a search among the solver's own.
    state.propose((variable) => low(2 * variable) + 0);
    this.refuted = cube;
    return [];
  }

  /** A decision on a variable that presolve removed is left out, which only widens the cube. */
  private factFor(decision: Decision, child: number): Fact {
    if (this.state.compiled.presolved.isRemoved[decision.variable]) return factOf(this.state.trail.truth);
    if (decision.kind !== EQUAL) return boundsOf(decision, child)[0];
    return factOf(this.state.compiled.encoder.equals(decision.variable, decision.value) ^ child);
  }

  /** Takes the search's own first decision. If it has met no conflict, it takes them all, so that a long dive is not made again and again. */
  private noteSplit(): void {
    const { trail, learner } = this.state;
    if (this.searched !== this.cube || trail.level <= ASSUMPTION_LEVEL) return;
    const depth = learner.store.clauses.conflicts === 0 ? trail.level - ASSUMPTION_LEVEL : 1;
    const starts = Array.from({ length: depth }, (_, step) => trail.startOf(ASSUMPTION_LEVEL + 1 + step));
    const decisions: Decision[] = [];
    for (const entry of starts) {
      const decision = this.decisionAt(entry);
      if (!decision) break;
      decisions.push(decision);
    }
    this.lastSplit = {
      cube: this.cube,
      decisions:
        decisions.length > 0
          ? decisions
          : this.halve(this.withinCube((view) => trail.lowBefore(view, starts[0]))),
    };
  }

  /** Undefined unless it is on a variable that every form of the program has. */
  private decisionAt(entry: number): Decision | undefined {
    const { trail, original, compiled } = this.state;
    const shared = original.firstSharedSum ?? original.mins.length;
    const { values } = compiled.store;
    const [view, bound] = trail.factAt(entry);
    const owner = values.ownerOf(view >> 1) ?? Infinity;
    const decision = new Decision();
    if ((view & 1) === 0 && owner < shared) decision.set(owner, EQUAL, values.valueFor(view >> 1));
    else if ((view & 1) === 0) decision.set(view >> 1, AT_LEAST, bound);
    else decision.set(view >> 1, AT_MOST, 0 - bound);
    return decision.variable < shared ? decision : undefined;
  }

  /** Narrows some bounds by the cube's own. */
  private withinCube(lowOf: LowOf): LowOf {
    const { decisions, children } = this.cube;
    const own = new Map<number, number>();
    for (const [level, decision] of decisions.entries())
      for (const [view, bound] of boundsOf(decision, children[level]))
        own.set(view, Math.max(bound, own.get(view) ?? bound));
    return (view) => Math.max(lowOf(view), own.get(view) ?? -Infinity);
  }

  /** Cuts the range of the most active of the user's variables that these bounds leave open. */
  private halve(low: LowOf): Decision[] {
    const { original, learner } = this.state;
    const { decider } = learner;
    let variable = -1;
    for (const each of original.decisions)
      if (
        low(2 * each) + low(2 * each + 1) < 0 &&
        (variable < 0 || decider.activityOf(each) > decider.activityOf(variable))
      )
        variable = each;
    if (variable < 0) return [];
    const middle = Math.floor((low(2 * variable) - low(2 * variable + 1)) / 2);
    return [
      decider.phaseOf(variable) > middle
        ? new Decision().set(variable, AT_LEAST, middle + 1)
        : new Decision().set(variable, AT_MOST, middle),
    ];
  }
}
