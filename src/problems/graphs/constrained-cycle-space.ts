import { type CyclePlan, CycleSpace } from './cycle-space.js';
import { MISSES_REQUIRED, RequiredVertices } from './required-vertices.js';
import { RouteDecoder } from './routes.js';

/** The cycles through some vertices. The search starts from the first of them, so that it spends no time on other cycles. */
export class ConstrainedCycleSpace<Vertex> extends CycleSpace<Vertex> {
  private readonly root: number;
  private readonly required: RequiredVertices;
  private readonly decoder: RouteDecoder;
  private missesRequired = false;

  constructor(plan: CyclePlan, names: readonly Vertex[], through: readonly number[]) {
    super(plan, names);
    this.root = through[0];
    this.required = new RequiredVertices(plan.network, this.barriers.of, through, this.root);
    this.decoder = new RouteDecoder(plan.network, names, plan.rules.edges);
  }

  override expand(): number {
    return this.path.length < 0 ? Number(this.maxLength > 0) : super.expand();
  }

  override enter(index: number): boolean {
    const { path, required, root } = this;
    if (path.length < 0) return this.startFrom(root, 0);
    const hadChoice = required.missing > 0 && (path.length === 0 || required.hasChoiceAt(path.tip));
    this.missesRequired = false;
    if (!super.enter(index)) return false;
    required.enter(path.tip);
    const canFinish =
      required.missing === 0 || (path.tip !== root && path.length + required.missing < this.maxLength);
    if (canFinish && (!hadChoice || required.areReachable(path.tip, root))) return true;
    this.missesRequired = true;
    this.leave();
    return false;
  }

  override reason(index: number): string {
    return this.missesRequired ? MISSES_REQUIRED : super.reason(index);
  }

  override leave(): void {
    this.required.leave(this.path.tip);
    super.leave();
  }

  override solution(): unknown[] {
    return this.decoder.cycle({ from: this.root, arcs: this.path.copyArcs() });
  }

  override label(index: number): string {
    return super.label(this.path.length < 0 ? this.root : index);
  }

  override mark(index: number): readonly number[] {
    return super.mark(this.path.length < 0 ? this.root : index);
  }
}
