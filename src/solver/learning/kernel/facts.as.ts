// Views, literals and facts are as `../facts.ts` describes them.
import { List } from './lists.as';

@unmanaged
export class Fact {
  bound: f64 = 0;
  view: i32 = 0;

  @inline
  set(view: i32, bound: f64): void {
    this.view = view;
    this.bound = bound;
  }
}

export type FactList = List<Fact>;

/** The bound at which a literal is true. */
export function boundOf(literal: i32): f64 {
  return f64(1 - (literal & 1));
}

export function pushFact(facts: FactList, view: i32, bound: f64): void {
  facts.append().set(view, bound);
}

export function pushLiteral(facts: FactList, literal: i32): void {
  pushFact(facts, literal, boundOf(literal));
}

export function swapFacts(first: Fact, second: Fact): void {
  const view = first.view;
  const bound = first.bound;
  first.set(second.view, second.bound);
  second.set(view, bound);
}
