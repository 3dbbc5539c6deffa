import { ForwardingSpace } from '../../core/forwarding-space.js';
import { scoreOf } from '../../jobs/score.js';
import { type Claim, type Findings, stronger } from './findings.js';
import { ReplayError } from './replay.js';
import type { ReplaySpace } from './replay-space.js';
import { findChange, takeSnapshot } from './snapshot.js';

/** Watches a `backtrack` function while a cursor walks its tree. Each solution is made twice, and the two must agree. */
export class CheckedReplaySpace extends ForwardingSpace<unknown> {
  private readonly space: ReplaySpace;
  private readonly findings: Findings;
  private readonly claims: Claim[] = [];

  constructor(space: ReplaySpace, findings: Findings) {
    super(space);
    this.space = space;
    this.findings = findings;
  }

  override expand(): number {
    const { space, claims, findings } = this;
    const score = scoreOf(space.bound(), findings.goal);
    const claim = stronger(claims.at(-1), { score, depth: claims.length });
    claims.push(claim);
    return this.unlessUnsteady(0, () => {
      const expanded = space.expand();
      if (expanded >= 0) return expanded;
      if (findings.goal) findings.checkClaim(claim, space);
      const [first, second] = [0, 1].map(() => takeSnapshot('solution', space.solution()));
      const change = findChange(first, second);
      if (change) findings.add('solution', space.path(), `two runs returned different values: ${change}`);
      return expanded;
    });
  }

  override enter(index: number): boolean {
    return !this.findings.isHopeless && this.unlessUnsteady(false, () => this.space.enter(index));
  }

  override leave(): void {
    this.claims.pop();
    this.space.leave();
  }

  private unlessUnsteady<Value>(fallback: Value, action: () => Value): Value {
    try {
      return action();
    } catch (error) {
      if (!(error instanceof ReplayError)) throw error;
      this.findings.add('choices', [...error.path], `they differ between runs: ${error.how}`);
      return fallback;
    }
  }
}
