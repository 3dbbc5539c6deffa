import { show, showPath } from '../../core/errors.js';
import { ForwardingSpace } from '../../core/forwarding-space.js';
import { childCount, type Goal, type Key, SOLVED } from '../../core/protocol.js';
import { scoreOf } from '../../jobs/branch-and-bound.js';
import type { DefinedSpace } from './defined-space.js';
import { findChange, type Snapshot, takeSnapshot } from './snapshot.js';

/** A flaw in a definition. */
export interface Mistake {
  /** The part of the definition to mend. */
  readonly kind: 'start' | 'choices' | 'allows' | 'undo' | 'solution' | 'bound' | 'key';
  readonly message: string;
  /** The choices that show it. */
  readonly path: unknown[];
}

/** What is known of a node on the current path. */
interface Visit {
  readonly expanded: number;
  readonly state: Snapshot;
  readonly choices: Snapshot;
  readonly key: Key | undefined;
  readonly solutionsBefore: number;
  /** The least favorable bound claimed on the way here, as a score, and the depth of that claim. */
  readonly promise: { readonly score: number; readonly depth: number };
  readonly solution?: { readonly value: unknown; readonly snapshot: Snapshot };
}

/** What the rounds of one check share. It keeps the first mistake of each kind. */
export class Findings {
  readonly mistakes: Mistake[] = [];
  readonly subtrees: Map<Key, { solutions: number; path: string }> = new Map();

  add(kind: Mistake['kind'], path: unknown[], fault: string): void {
    if (this.mistakes.some((mistake) => mistake.kind === kind)) return;
    this.mistakes.push({ kind, message: `${kind}: at ${showPath(path)}, ${fault}`, path });
  }

  /** Once the tree itself cannot be trusted, further reports would be noise. */
  get isHopeless(): boolean {
    return this.mistakes.some(({ kind }) => ['start', 'choices', 'allows', 'undo'].includes(kind));
  }
}

/** Watches a user's space for broken laws while a cursor walks it. */
export class CheckedSpace extends ForwardingSpace<unknown> {
  private readonly space: DefinedSpace;
  private readonly goal: Goal | undefined;
  private readonly findings: Findings;
  /** A second space that stays at the root, to show whether states share anything. */
  private readonly bystander: { readonly state: unknown; readonly snapshot: Snapshot };
  private readonly visits: Visit[] = [];
  private solutions = 0;

  constructor(space: DefinedSpace, bystander: DefinedSpace, goal: Goal | undefined, findings: Findings) {
    super(space);
    this.space = space;
    this.goal = goal;
    this.findings = findings;
    this.bystander = { state: bystander.state, snapshot: takeSnapshot('state', bystander.state) };
    this.compare('start', 'two calls gave different states', this.bystander.snapshot, space.state);
  }

  override expand(): number {
    const { space, visits } = this;
    const key = space.key?.();
    const claim = {
      score: space.bound ? scoreOf(space.bound(), this.goal) : -Infinity,
      depth: visits.length,
    };
    const above = visits.at(-1)?.promise;
    const promise = above && above.score >= claim.score ? above : claim;
    const expanded = space.expand();
    const value = expanded < 0 ? space.solution() : undefined;
    const solution = expanded < 0 ? { value, snapshot: takeSnapshot('solution', value) } : undefined;
    const choices = takeSnapshot('choices', this.choicesAt(visits.length, expanded));
    visits.push({
      expanded,
      state: takeSnapshot('state', space.state),
      choices,
      key,
      solutionsBefore: this.solutions,
      promise,
      solution,
    });
    if (expanded < 0) this.solutions++;
    if (expanded < 0 && this.goal) this.checkPromise(promise);
    this.checkChoices();
    return expanded;
  }

  override enter(index: number): boolean {
    const { space } = this;
    if (this.findings.isHopeless) return false;
    const choice = space.offered[this.visits.length - 1][index];
    if (!space.enter(index)) {
      this.compare('allows', 'it changed the state', this.current.state, space.state, choice);
      return false;
    }
    if (this.visits.length < 4) {
      this.compare(
        'start',
        'another search saw this one, so their states share something',
        this.bystander.snapshot,
        this.bystander.state,
      );
    }
    return true;
  }

  override leave(): void {
    const { space } = this;
    this.checkKey();
    const { solution } = this.visits.pop() as Visit;
    const choice = space.path().at(-1);
    space.leave();
    if (solution)
      this.compare(
        'solution',
        'it shares the live state, and changed on undo',
        solution.snapshot,
        solution.value,
        choice,
      );
    this.compare('undo', 'it did not restore the state', this.current.state, space.state, choice);
    const offered = this.choicesAt(this.visits.length - 1, this.current.expanded);
    this.compare(
      'choices',
      'the list that it returned was changed during the search',
      this.current.choices,
      offered,
    );
    this.checkChoices();
  }

  private get current(): Visit {
    return this.visits[this.visits.length - 1];
  }

  private choicesAt(depth: number, expanded: number): readonly unknown[] {
    return expanded === SOLVED ? [] : this.space.offered[depth].slice(0, childCount(expanded) + 1);
  }

  private compare(
    kind: Mistake['kind'],
    fault: string,
    before: Snapshot,
    now: unknown,
    ...choice: unknown[]
  ): void {
    if (this.findings.isHopeless) return;
    const change = findChange(before, takeSnapshot(before.places[0], now));
    if (change) this.findings.add(kind, this.space.path(...choice), `${fault}: ${change}`);
  }

  /** Asks for the current node's choices again. */
  private checkChoices(): void {
    if (this.findings.isHopeless) return;
    const again = this.choicesAt(this.visits.length - 1, this.space.expand());
    this.compare('choices', 'they differ between visits', this.current.choices, again);
  }

  private checkPromise({ score, depth }: Visit['promise']): void {
    const cost = this.space.cost();
    if (
      scoreOf(cost, this.goal) >= score ||
      Math.abs(scoreOf(cost, this.goal) - score) <= 1e-9 * Math.abs(cost)
    )
      return;
    const path = this.space.path();
    const fault = `it is ${scoreOf(score, this.goal)}, which could cut off the solution ${showPath(path)} of cost ${cost}`;
    this.findings.add('bound', path.slice(0, depth), fault);
  }

  private checkKey(): void {
    const { key, solutionsBefore } = this.current;
    if (key === undefined || this.findings.isHopeless) return;
    const solutions = this.solutions - solutionsBefore;
    const earlier = this.findings.subtrees.get(key);
    if (!earlier) this.findings.subtrees.set(key, { solutions, path: showPath(this.space.path()) });
    else if (earlier.solutions !== solutions) {
      const fault = `${show(key)} has ${solutions} solutions below it, but the same key at ${earlier.path} has ${earlier.solutions}`;
      this.findings.add('key', this.space.path(), fault);
    }
  }
}
