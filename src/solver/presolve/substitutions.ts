import { isTimeToYield, type Steps } from '../../core/steps.js';
import type { Comparison } from '../program/program.js';
import type { RootDomains } from './root-domains.js';

/** A view's own values, and those of the variable that it is on, stay within these, so that views compose exactly. */
const [MAX_VIEWED, MAX_TARGET] = [2 ** 31, 2 ** 20];

/** `factor * variable + offset`. */
export interface Affine {
  readonly variable: number;
  readonly factor: number;
  readonly offset: number;
}

export const isIdentity = ({ factor, offset }: Affine): boolean => factor === 1 && offset === 0;

const compose = (outer: Affine, { variable, factor, offset }: Affine): Affine => ({
  variable,
  factor: outer.factor * factor,
  offset: outer.factor * offset + outer.offset,
});

/** The values of a view's variable at which the view has these ascending values. They ascend too. */
export function preimage({ factor, offset }: Affine, values: readonly number[]): number[] {
  const found = values.map((value) => (value - offset) / factor + 0).filter(Number.isInteger);
  return factor > 0 ? found : found.reverse();
}

/**
 * The variables that are affine views of others. Where a constraint cannot take a view, it keeps the variable, and then
 * an equation links the two.
 */
export class Substitutions {
  /** By variable. */
  private readonly views: (Affine | undefined)[];
  private readonly viewed: number[] = [];
  /** The domains' clock when `shareDomains` last began. */
  private sharedAt = 0;
  private readonly domains: RootDomains;

  constructor(domains: RootDomains) {
    this.domains = domains;
    this.views = domains.mins.map(() => undefined);
  }

  has(variable: number): boolean {
    return variable >= 0 && variable < this.views.length && this.views[variable] !== undefined;
  }

  variables(): readonly number[] {
    return this.viewed;
  }

  /** Neither variable may have a view yet. Returns false if the view's parts are too large to be exact. */
  add(variable: number, view: Affine): boolean {
    const { domains } = this;
    const isSmall =
      domains.magnitude(variable) <= MAX_VIEWED && domains.magnitude(view.variable) <= MAX_TARGET;
    if (!isSmall && !isIdentity(view)) return false;
    while (this.views.length <= variable) this.views.push(undefined);
    this.views[variable] = view;
    this.viewed.push(variable);
    domains.touch(variable);
    this.shareDomain(variable);
    return true;
  }

  /** The view is on a variable that has none itself. */
  viewOf(variable: number): Affine | undefined {
    const first = variable < this.views.length ? this.views[variable] : undefined;
    if (!first || !this.has(first.variable)) return first;
    const chain: number[] = [];
    for (let each = variable; this.has(each); each = (this.views[each] as Affine).variable) chain.push(each);
    let inner = this.views[chain.pop() as number] as Affine;
    for (const each of chain.reverse()) {
      inner = compose(this.views[each] as Affine, inner);
      this.views[each] = inner;
    }
    return inner;
  }

  /** The variable that this one is equal to, which may be itself. */
  representative(variable: number): number {
    const view = this.viewOf(variable);
    return view && isIdentity(view) ? view.variable : variable;
  }

  /** For a variable that has a view. */
  targetOf(variable: number): number {
    return (this.viewOf(variable) as Affine).variable;
  }

  linkOf(variable: number): Comparison {
    const { variable: other, factor, offset } = this.viewOf(variable) as Affine;
    return { kind: 'equal', variables: [other, variable], coefficients: [factor, -1], constant: offset };
  }

  *shareDomains(): Steps<void> {
    const { sharedAt, viewed } = this;
    const { changedAt, clock } = this.domains;
    this.sharedAt = clock;
    for (let place = 0; place < viewed.length; place++) {
      const variable = viewed[place];
      if (changedAt[variable] > sharedAt || changedAt[this.targetOf(variable)] > sharedAt)
        this.shareDomain(variable);
      if (isTimeToYield(place)) yield;
    }
  }

  /** Narrows each of the two variables by the other. */
  shareDomain(variable: number): void {
    const { domains } = this;
    const view = this.viewOf(variable) as Affine;
    const { variable: other, factor, offset } = view;
    const first = (domains.mins[variable] - offset) / factor;
    const last = (domains.maxs[variable] - offset) / factor;
    domains.narrow(other, Math.ceil(Math.min(first, last)), Math.floor(Math.max(first, last)));
    const restriction = domains.restrictionOn(variable);
    if (restriction)
      domains.restrict({ ...restriction, variable: other, values: preimage(view, restriction.values) });
    const least = factor * (factor > 0 ? domains.mins : domains.maxs)[other] + offset + 0;
    const most = least + Math.abs(factor) * domains.span(other);
    domains.narrow(variable, least, most);
    if (domains.span(other) === 1 && most > least + 1) domains.keep(variable, [least, most]);
  }
}
