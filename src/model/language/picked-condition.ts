import { limitArities } from '../../core/arguments.js';
import { Condition, type Int, type IntLike } from './numbers.js';

/**
 * An element of conditions, from the number that is 1 or 0 as it holds. Asking whether it is 1 compares that number
 * itself, which means the same, needs no further flag, and keeps the program that stored positions know.
 */
export class PickedCondition extends Condition {
  private readonly picked: Int;

  constructor(picked: Int) {
    const holds = picked.eq(1);
    super(picked.draft, holds.useAsRule(), holds.fallback);
    this.picked = picked;
  }

  override eq(other: IntLike | boolean): Condition {
    return other === 1 ? this.number().eq(1) : super.eq(other);
  }

  override ne(other: IntLike): Condition {
    return other === 0 ? this.number().ne(0) : super.ne(other);
  }

  override ge(other: IntLike): Condition {
    return other === 1 ? this.number().ge(1) : super.ge(other);
  }

  override gt(other: IntLike): Condition {
    return other === 0 ? this.number().gt(0) : super.gt(other);
  }

  private number(): Int {
    this.useAsRule();
    return this.picked;
  }
}

limitArities(PickedCondition.prototype, { eq: 1, ne: 1, ge: 1, gt: 1 });
