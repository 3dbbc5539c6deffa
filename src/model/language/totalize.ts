// A partial operation rules out the inputs for which it has no result. That is right wherever its value must be defined.
// Each other one is given a harmless input in place of a bad one, and the conditions around it learn when that happens.
import { inOrder } from '../../solver/program/definitions.js';
import { holds } from '../../solver/program/evaluate.js';
import {
  type Constraint,
  definedBy,
  type Relation,
  type Sum,
  scale,
  variablesIn,
} from '../../solver/program/program.js';
import type { Definedness, PartialOperation, Requirement } from './definedness.js';
import { type Draft, type Rule, sumOf } from './draft.js';
import { total } from './shared-sums.js';

const atLeast = (count: number, flags: readonly Sum[]): Relation => ({
  kind: 'atMost',
  ...scale(total(flags), -1, count),
});
const complement = (flag: Sum): Sum => scale(flag, -1, 1);

/** Flags each requirement that is among the given ones, or is a part of one that `descends` allows. */
function closure(
  list: readonly Requirement[],
  given: readonly Definedness[],
  descends: (requirement: Requirement) => boolean,
): Uint8Array {
  const flags = new Uint8Array(list.length);
  for (const each of given) if (each) flags[each.number] = 1;
  for (const requirement of list.toReversed())
    if (flags[requirement.number] && descends(requirement))
      for (const part of requirement.parts) if (part) flags[part.number] = 1;
  return flags;
}

/** The index variables of a list or a grid, each with its last place. */
function indicesOf(
  operation: Exclude<PartialOperation, { kind: 'quotient' }>,
): [variable: number, last: number][] {
  if (operation.kind === 'element') return [[operation.index, operation.variables.length - 1]];
  return operation.variables
    .slice(0, -1)
    .map((key, column) => [key, operation.rows.reduce((last, row) => Math.max(last, row[column]), 0)]);
}

const isConjunction = (rule: Relation, relations: ReadonlyMap<number, Relation>): boolean =>
  rule.kind === 'atMost' &&
  rule.constant === rule.variables.length &&
  rule.variables.every((flag, term) => relations.has(flag) && rule.coefficients[term] === -1);

class Totalizer {
  private readonly draft: Draft;
  /** By variable, the rules on it alone that always bind. */
  private readonly confining = new Map<number, Constraint[]>();
  private readonly scratch: Float64Array;
  /** By requirement: 1 where it is met. There is none for a requirement that the program enforces as it stands. */
  private readonly flags: (Sum | undefined)[] = [];
  private readonly replacements = new Map<Constraint, Constraint>();
  /** By the variable of a quotient that was made total: its divisor, and what stands in for that. */
  private readonly divisors = new Map<number, readonly [given: number, safe: number]>();

  constructor(draft: Draft, binding: readonly Rule[]) {
    this.draft = draft;
    this.scratch = new Float64Array(draft.mins.length);
    const relations = new Map(
      draft.definitions.flatMap((each) =>
        each.kind === 'reified' && !draft.requirements.fallbacks.has(each.flag)
          ? [[each.flag, each.relation]]
          : [],
      ),
    );
    const pending = binding.flatMap(({ constraints, excuses }) =>
      constraints.filter((_, place) => !excuses?.[place]),
    );
    for (const rule of pending) {
      if (rule.kind !== 'atMost' && !('values' in rule)) continue;
      const variables = variablesIn(rule);
      if (variables.length === 1)
        this.confining.set(variables[0], [...(this.confining.get(variables[0]) ?? []), rule]);
      else if (isConjunction(rule, relations))
        for (const flag of variables) pending.push(relations.get(flag) as Relation);
    }
  }

  run(binding: readonly Rule[]): void {
    const { draft } = this;
    const { list, demanded, enclosed, operations } = draft.requirements;
    const isEnclosed = closure(list, enclosed, () => true);
    const bare = [...operations.values()].filter(({ own }) => !isEnclosed[own.number]);
    const roots = [
      ...demanded,
      ...binding.map(({ operands }) => operands),
      ...bare.map(({ whole }) => whole),
    ];
    const isDemanded = closure(list, roots, ({ kind }) => kind === 'all');

    for (const requirement of list) {
      const isOperation = requirement.kind === 'operation';
      if (isOperation && this.isRuledSafe(requirement.operation)) continue;
      if (isOperation && isDemanded[requirement.number]) {
        if (requirement.operation.kind === 'quotient')
          draft.riskyDivisors.add(requirement.operation.variables[1]);
        continue;
      }
      const flag = this.flagFor(requirement);
      if (flag && isDemanded[requirement.number])
        draft.rules.push({ constraints: [atLeast(1, [flag])], conditions: [] });
      else this.flags[requirement.number] = flag;
    }
    if (this.replacements.size === 0) return;
    for (const rule of draft.rules) this.completeRule(rule);
    this.completeDefinitions();
  }

  /** Whether rules on the input alone leave it no bad value. The program then stays as its stored positions know it. */
  private isRuledSafe(operation: PartialOperation): boolean {
    const breaks = (variable: number, value: number, rule: Constraint): boolean =>
      !holds(rule, this.scratch.fill(value, variable, variable + 1));
    if (operation.kind === 'quotient') {
      const divisor = operation.variables[1];
      return (this.confining.get(divisor) ?? []).some((rule) => breaks(divisor, 0, rule));
    }
    const indices = indicesOf(operation);
    const isRagged = operation.kind !== 'element' && operation.rows.length < placesIn(indices);
    return (
      !isRagged &&
      indices.every(([index, last]) => {
        let [min, max] = this.draft.hull([index]);
        for (const rule of this.confining.get(index) ?? []) {
          if (rule.kind === 'in')
            [min, max] = [Math.max(min, rule.values[0]), Math.min(max, rule.values.at(-1) as number)];
          else if (rule.kind === 'atMost' && rule.coefficients[0] < 0 && breaks(index, -1, rule)) min = 0;
          else if (rule.kind === 'atMost' && rule.coefficients[0] > 0 && breaks(index, last + 1, rule))
            max = last;
        }
        return min >= 0 && max <= last;
      })
    );
  }

  private flagFor(requirement: Requirement): Sum | undefined {
    if (requirement.kind === 'operation') return this.makeTotal(requirement.operation);
    const parts = requirement.parts.map((part) => this.flagOf(part));
    if (requirement.kind === 'all') return this.allOf(parts);
    const skips = [complement(requirement.flag), requirement.flag];
    return this.allOf(
      parts.map((part, branch) => part && this.draft.reify(atLeast(1, [part, skips[branch]]))),
    );
  }

  private flagOf(definedness: Definedness): Sum | undefined {
    return definedness && this.flags[definedness.number];
  }

  private allOf(given: readonly (Sum | undefined)[]): Sum | undefined {
    const flags = given.filter((flag) => flag !== undefined);
    return flags.length > 1 ? this.draft.reify(atLeast(flags.length, flags)) : flags[0];
  }

  /** Returns the flag that says that the operation's inputs were good. */
  private makeTotal(operation: PartialOperation): Sum | undefined {
    const { draft } = this;
    if (operation.kind === 'quotient') {
      const [dividend, divisor] = operation.variables;
      const isZero = draft.reify({ kind: 'in', variable: divisor, values: [0] });
      // The stand-in lies in the divisor's range, so the quotient stays in its own.
      const standIn = draft.mins[divisor] < 0 ? -1 : 1;
      const safe = draft.variableFor(total([sumOf(divisor), scale(isZero, standIn)]));
      this.replacements.set(operation, { ...operation, variables: [dividend, safe] });
      this.divisors.set(operation.result, [divisor, safe]);
      return complement(isZero);
    }
    const indices = indicesOf(operation);
    const flags: Sum[] = [];
    const keys = indices.map(([index, last]) => this.clamp(index, last, flags));
    if (operation.kind === 'element') this.replacements.set(operation, { ...operation, index: keys[0] });
    else {
      const gaps = gapsIn(operation.rows, indices);
      const variables = [...keys, operation.variables[keys.length]];
      const rows = [...operation.rows, ...gaps.map((gap) => [...gap, operation.rows[0][keys.length]])];
      this.replacements.set(operation, { ...operation, variables, rows });
      draft.maxs[operation.counter] = rows.length;
      const marks = rows.map((row, place) => row.with(-1, Number(place < operation.rows.length)));
      if (gaps.length > 0) flags.push(sumOf(draft.lookUp(keys, marks)));
    }
    return this.allOf(flags);
  }

  /** The nearest place to an index. It adds a flag for each end that the index could pass. */
  private clamp(index: number, last: number, flags: Sum[]): number {
    const { draft } = this;
    let place = index;
    for (const [kind, end, sign] of [
      ['maximum', 0, -1],
      ['minimum', last, 1],
    ] as const) {
      const [min, max] = draft.hull([place]);
      if (sign < 0 ? min >= end : max <= end) continue;
      flags.push(draft.reify({ kind: 'atMost', ...sumOf(index, sign, 0 - sign * end) }));
      const variables = [place, draft.constant(end)];
      const nearest = sign < 0 ? Math.max : Math.min;
      place = draft.derive(nearest(min, end), nearest(max, end), variables, (result) => ({
        kind,
        variables,
        result,
      }));
    }
    return place;
  }

  private completeRule(rule: Rule): void {
    const conditional = (constraint: Constraint, flag: number): Constraint => ({
      kind: 'conditional',
      flag,
      constraint,
    });
    rule.constraints = rule.constraints.map((constraint, place) => {
      const isDefined = this.flagOf(rule.excuses?.[place]);
      return isDefined ? conditional(constraint, this.draft.variableFor(isDefined)) : constraint;
    });
    const isDefined = this.flagOf(rule.operands);
    if (isDefined) rule.constraints.push(rule.conditions.reduce(conditional, atLeast(1, [isDefined])));
  }

  private completeDefinitions(): void {
    const { draft } = this;
    const { definitions } = draft;
    // The list grows meanwhile, by definitions that need no change.
    for (const [place, definition] of definitions.slice().entries())
      definitions[place] = this.replacements.get(definition) ?? this.completed(definition);
    const choices = definitions.filter((each) => definedBy(each) === undefined);
    const derived = definitions.filter((each) => definedBy(each) !== undefined);
    for (const [place, each] of choices.concat(inOrder(derived, draft.mins.length)).entries())
      definitions[place] = each;
  }

  private completed(definition: Constraint): Constraint {
    if (definition.kind === 'product') {
      // A remainder multiplies the quotient by the same divisor again.
      const [quotient, factor] = definition.variables;
      const [divisor, safe] = this.divisors.get(quotient) ?? [];
      return factor === divisor ? { ...definition, variables: [quotient, safe as number] } : definition;
    }
    if (definition.kind !== 'reified') return definition;
    const fallback = this.draft.requirements.fallbacks.get(definition.flag);
    const isDefined = this.flagOf(fallback?.operands);
    if (!isDefined) return definition;
    const plain = this.draft.reify(definition.relation);
    const relation = fallback?.value
      ? atLeast(1, [plain, complement(isDefined)])
      : atLeast(2, [plain, isDefined]);
    return { ...definition, relation };
  }
}

const placesIn = (indices: readonly (readonly number[])[]): number =>
  indices.reduce((places, [, last]) => places * (last + 1), 1);

/** The places that a grid lacks because some of its rows are short. */
function gapsIn(rows: readonly (readonly number[])[], indices: readonly (readonly number[])[]): number[][] {
  if (rows.length === placesIn(indices)) return [];
  const width = indices[1][1] + 1;
  const filled = new Set(rows.map(([row, column]) => row * width + column));
  return [...Array(placesIn(indices)).keys()]
    .filter((place) => !filled.has(place))
    .map((place) => [Math.floor(place / width), place % width]);
}

/** The draft, with MiniZinc's meaning for undefined values. `mayBeDropped` picks out rules that others must not rely on. */
export function totalized(given: Draft, mayBeDropped: (rule: Rule) => boolean = () => false): Draft {
  if (given.requirements.list.length === 0) return given;
  const draft = given.copy();
  const binding = draft.rules.filter((rule) => rule.conditions.length === 0 && !mayBeDropped(rule));
  new Totalizer(draft, binding).run(binding);
  draft.finish();
  return draft;
}
