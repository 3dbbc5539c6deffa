import { NO_LITERAL } from './kernel/codes.js';
import type { Kernel } from './kernel.js';
import type { Trail } from './trail.js';

/**
 * Literals that say `x = v`, which the kernel keeps in step with the bounds of x. A variable that has any has a table with
 * a slot for each of its values. A slot may be empty, and holds the false literal for a value that the variable never had.
 */
export class ValueLiterals {
  private readonly kernel: Kernel;
  private readonly trail: Trail;

  constructor(kernel: Kernel, trail: Trail) {
    this.kernel = kernel;
    this.trail = trail;
  }

  hasTable(variable: number): boolean {
    return this.kernel.hasTable(variable) === 1;
  }

  /** At the root. */
  addTable(variable: number): void {
    this.kernel.addTable(variable);
  }

  get(variable: number, value: number): number {
    return this.kernel.literalFor(variable, value);
  }

  /** The literal must be the false one, or the positive view of a variable that stands for nothing else. */
  set(variable: number, value: number, literal: number): void {
    this.kernel.setLiteral(variable, value, literal);
  }

  /** Whether a value has a literal, and it is false. */
  isRemoved(variable: number, value: number): boolean {
    const literal = this.get(variable, value);
    return literal !== NO_LITERAL && this.trail.isTrue(literal ^ 1);
  }

  /** The x of the literal `x = v` that this variable is, if it is one. */
  ownerOf(variable: number): number | undefined {
    const owner = this.kernel.literalOwner(variable);
    return owner < 0 ? undefined : owner;
  }

  /** Its v. */
  valueFor(variable: number): number {
    return this.kernel.literalValue(variable);
  }
}
