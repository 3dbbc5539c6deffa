import type { Point } from '../../core/job.js';
import type { Steps } from '../../core/steps.js';
import type { Meter, PartsCounter } from '../../jobs/count-by-parts.js';
import { type Counted, totalOf } from '../../jobs/diagram/diagram.js';
import { type Bounds, Counter } from './counter.js';
import type { CountingForm } from './counting-form.js';

/** What set-up takes in any case, and for each variable and constraint. */
const [LEAST_SET_UP_WORK, SET_UP_WORK] = [100_000, 200];

/** A tree, and a program that has the same solutions. */
export interface CountingPlan {
  /** The program's variables and constraints. */
  readonly size: number;
  form(): Steps<CountingForm | undefined>;
  /** Those that the solutions below a node have, and no others do. Undefined if there is no such node. */
  boundsAt(path: Point, widths: number[]): Steps<Bounds | undefined>;
  readonly megabytes: number;
  /** For the gates of its diagram. */
  readonly gateMegabytes: number;
  /** A quick way to the count of the whole tree. */
  readonly knownTotal?: () => Steps<bigint>;
  onWhole?(counted: Counted, form: CountingForm): void;
}

export class ProgramCounter implements PartsCounter {
  readonly setUpWork: number;
  private readonly plan: CountingPlan;
  private counter: Counter | undefined;

  constructor(plan: CountingPlan) {
    this.setUpWork = plan.knownTotal ? -1 : LEAST_SET_UP_WORK + SET_UP_WORK * plan.size;
    this.plan = plan;
  }

  *countBelow(path: Point, widths: number[], meter: Meter): Steps<bigint | undefined> {
    const { plan } = this;
    if (plan.knownTotal && path.length === 0) return yield* plan.knownTotal();
    const form = yield* plan.form();
    const bounds = form && (yield* plan.boundsAt(path, widths));
    if (!form || !bounds) return undefined;
    this.counter ??= yield* Counter.of(form, plan.megabytes, plan.gateMegabytes);
    const counted = yield* this.counter.count(bounds, meter);
    if (counted && path.length === 0) plan.onWhole?.(counted, form);
    return counted && totalOf(counted);
  }
}
