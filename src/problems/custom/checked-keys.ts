import { ForwardingSpace } from '../../core/forwarding-space.js';
import type { Key, Space } from '../../core/protocol.js';
import { CycleTest } from '../../jobs/key-cycles.js';
import { scoreOf } from '../../jobs/score.js';
import type { Findings } from './findings.js';

interface Level {
  readonly key: Key | undefined;
  readonly spent: number;
  expanded: number;
  child: number;
  /** Of the solutions at or below it: their number, their least score and the sum of their scores. NaN if a cycle was cut there. */
  solutions: number;
  least: number;
  sum: number;
}

/** Checks that nodes with equal keys have the same future. It does not go round a cycle. */
export class CheckedKeys extends ForwardingSpace<unknown> {
  private readonly space: Space<unknown> & { path(): unknown[] };
  private readonly findings: Findings;
  private readonly levels: Level[] = [];
  /** By key, its first level on the path. */
  private readonly onPath = new Map<Key, number>();
  private readonly cycleTest = new CycleTest();

  /** `checked` wraps `space`, and has all the other checks. */
  constructor(checked: Space<unknown>, space: CheckedKeys['space'], findings: Findings) {
    super(checked);
    this.space = space;
    this.findings = findings;
  }

  override expand(): number {
    const { space, levels, findings } = this;
    const key = space.key?.();
    const first = key === undefined ? undefined : this.onPath.get(key);
    const isCycle = first !== undefined && this.cycleTest.isCycle(space, levels, first, levels.length);
    if (key !== undefined && first === undefined) this.onPath.set(key, levels.length);
    const spent = scoreOf(space.spent?.() ?? Number.NaN, findings.goal);
    const expanded = this.inner.expand(false);
    const score =
      expanded < 0 && findings.goal ? scoreOf(space.cost?.() as number, findings.goal) : undefined;
    const solutions = isCycle ? Number.NaN : Number(expanded < 0);
    levels.push({ key, spent, expanded, child: 0, solutions, least: score ?? Infinity, sum: score ?? 0 });
    return isCycle ? 0 : expanded;
  }

  override enter(index: number): boolean {
    this.levels[this.levels.length - 1].child = index;
    return this.inner.enter(index);
  }

  override leave(): void {
    const { levels, findings } = this;
    const { key, spent, solutions, least, sum } = levels.pop() as Level;
    const parent = levels[levels.length - 1];
    if (key !== undefined && this.onPath.get(key) === levels.length) this.onPath.delete(key);
    if (key !== undefined && !findings.isHopeless && !Number.isNaN(solutions))
      findings.checkFuture(
        key,
        { solutions, least: least - spent, sum: sum - solutions * spent },
        this.space.path(),
      );
    parent.solutions += solutions;
    parent.least = Math.min(parent.least, least);
    parent.sum += sum;
    this.cycleTest.leave(levels.length - 1);
    this.inner.leave();
  }
}
