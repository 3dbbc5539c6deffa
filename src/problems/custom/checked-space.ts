import { ForwardingSpace } from '../../core/forwarding-space.js';
import { childCount, SOLVED } from '../../core/protocol.js';
import { scoreOf } from '../../jobs/score.js';
import type { DefinedSpace } from './defined-space.js';
import { type Claim, type Findings, type Mistake, stronger } from './findings.js';
import { findChange, type Snapshot, takeSnapshot } from './snapshot.js';

/** What is known of a node on the current path. */
interface Visit {
  readonly expanded: number;
  readonly state: Snapshot;
  readonly choices: Snapshot;
  readonly claim: Claim;
  readonly solution?: { readonly value: unknown; readonly snapshot: Snapshot };
}

/** Watches a user's space for broken laws while a cursor walks it. */
export class CheckedSpace extends ForwardingSpace<unknown> {
  private readonly space: DefinedSpace;
  private readonly findings: Findings;
  /** A second space that stays at the root, to show whether states share anything. */
  private readonly bystander: { readonly state: unknown; readonly snapshot: Snapshot };
  private readonly visits: Visit[] = [];

  constructor(space: DefinedSpace, bystander: DefinedSpace, findings: Findings) {
    super(space);
    this.space = space;
    this.findings = findings;
    this.bystander = { state: bystander.state, snapshot: takeSnapshot('state', bystander.state) };
    this.compare('start', 'two calls gave different states', this.bystander.snapshot, space.state);
  }

  override expand(): number {
    const { space, visits, findings } = this;
    const score = space.bound ? scoreOf(space.bound(), findings.goal) : -Infinity;
    const claim = stronger(visits.at(-1)?.claim, { score, depth: visits.length });
    const expanded = space.expand();
    const value = expanded < 0 ? space.solution() : undefined;
    const solution = expanded < 0 ? { value, snapshot: takeSnapshot('solution', value) } : undefined;
    const choices = takeSnapshot('choices', this.choicesAt(visits.length, expanded));
    visits.push({
      expanded,
      state: takeSnapshot('state', space.state),
      choices,
      claim,
      solution,
    });
    if (expanded < 0 && findings.goal) findings.checkClaim(claim, space);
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
}
