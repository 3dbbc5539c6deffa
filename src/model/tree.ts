import { InputError, show } from '../core/errors.js';
import { type Job, type JobOffer, offer } from '../core/job.js';
import { once } from '../core/once.js';
import { openedBy, type Recipe, type Tree } from '../core/protocol.js';
import type { Hint, Question, Restriction } from '../core/question.js';
import { divideProgram } from '../solver/enumerate/shard-space.js';
import type { Parameters } from '../solver/parameters.js';
import { LearningJob } from '../solver/portfolio/learning-job.js';
import { rankProgram } from '../solver/portfolio/ranking.js';
import { StagedJob } from '../solver/portfolio/staged-job.js';
import type { ModelFleet } from '../solver/program/fleet.js';
import { NUMBERS, type VariableDecoder } from '../solver/program/formulas.js';
import type { Price } from '../solver/program/prices.js';
import { callsUser, hasBranching, type Program, withValues } from '../solver/program/program.js';
import { problemFrom } from '../verbs/listing.js';
import type { Problem } from '../verbs/problem.js';
import { CompiledModel } from './compiled-model.js';
import { countJob, openSpace } from './enumeration.js';
import { drawsOf, histogramFor, marginalsOf, possibleIn } from './questions.js';

/** A program that keeps its meaning if named rules are dropped, and the name of each rule. */
export interface NamedRules {
  readonly program: Program;
  /** If the program shares sums, the same with each written out, which is what enumeration and threads go by. */
  readonly expanded?: () => Program;
  readonly names: readonly (string | undefined)[];
  readonly prices?: readonly Price[];
  /** The names that no rule of the program has: those of wishes, and of constraints that came to nothing. */
  readonly otherNames?: readonly string[];
}

/** A program, and what its numbers mean. */
export interface Statement<Solution>
  extends Pick<Tree<Solution>, 'notes' | 'readHint' | 'identity' | 'former' | 'assumption' | 'owner'>,
    Omit<NamedRules, 'names' | 'otherNames'> {
  readonly decoder: VariableDecoder<Solution>;
  readonly choiceValues?: readonly unknown[];
  readonly fleets?: readonly ModelFleet[];
  readonly parameters?: Partial<Parameters>;
  /** It leaves out the prices of the rules that have these names. */
  readonly named?: (unpriced?: readonly string[]) => NamedRules;
}

/** `named` is for `explain`, and the page draws charts from `statement`. */
export type ProgramProblem<Solution> = Problem<Solution> &
  Pick<Statement<Solution>, 'named'> & { readonly statement?: Statement<Solution> };

function withoutNames<Solution>(
  statement: Statement<Solution>,
  without: readonly string[],
): Statement<Solution> {
  const {
    program,
    expanded,
    names = [],
    prices,
    otherNames = [],
  } = statement.named?.(without) ?? { program: statement.program };
  const [dropped, known] = [new Set<unknown>(without), new Set(names.concat(otherNames))];
  const unknown = without.find((name) => !known.has(name));
  if (unknown !== undefined) throw new InputError(`no constraint is named ${show(unknown)}`);
  const kept = <Item>(items: readonly Item[]): Item[] =>
    items.filter((_, place) => !dropped.has(names[place]));
  const left = {
    program: { ...program, rules: kept(program.rules) },
    expanded: expanded && once(() => ({ ...expanded(), rules: kept(expanded().rules) })),
    names: kept(names),
    prices,
  };
  return {
    ...statement,
    ...left,
    named: () => left,
    decoder: { ...statement.decoder, ruleName: (rule) => left.names[rule] },
  };
}

/** A given value is named by its place. */
function namedWith(
  { program, names }: NamedRules,
  given: Hint,
  decoder: VariableDecoder<unknown>,
): NamedRules {
  const places = given.map(([variable]) => decoder.name(variable));
  return {
    program: withValues(program, given),
    names: names.concat(places.map((place) => (names.includes(place) ? `the given ${place}` : place))),
  };
}

function notesOnGiven({ program, decoder }: Statement<unknown>, given: Hint): string[] {
  const [variable, value] =
    given.find(([own, each]) => each < program.mins[own] || each > program.maxs[own]) ?? [];
  return variable === undefined
    ? []
    : [
        `${decoder.name(variable)} is given as ${value}, and its range is ${program.mins[variable]} to ${program.maxs[variable]}: to leave a part open, give undefined`,
      ];
}

function narrowedProblem<Solution>(
  statement: Statement<Solution>,
  given: Hint,
  compiled: CompiledModel,
): ProgramProblem<Solution> {
  const { decoder, readHint, former, choiceValues = [], parameters, named, owner, prices } = statement;
  const { program: plain, expanded: plainExpanded = () => plain } = statement;
  const [program, expanded] = [
    once(() => withValues(plain, given)),
    once(() => withValues(plainExpanded(), given)),
  ];
  const scheme = plain.isDistinct ? 'model/distinct/1' : 'model/1';
  const model = { program: plainExpanded, given, compiled, scheme };
  const holdsFunctions = plain.rules.some(callsUser) || plain.definitions.some(callsUser);
  const recipe = (): Recipe<Solution> => ({
    factory: 'numberedModel',
    args: given.length > 0 ? [plainExpanded(), given] : [plainExpanded()],
    names: [...plain.outputs.map(decoder.place ?? decoder.name), ...choiceValues],
    revive: decoder.solution,
  });
  function learning(question: Question, followsBranching: boolean): JobOffer<Solution>[] {
    const divide = (pieces: number): ReturnType<typeof divideProgram> =>
      divideProgram(expanded(), question.seed, pieces);
    const plan = { program: program(), expanded, decoder, followsBranching, divide, parameters, prices };
    const isStaged = question.verb === 'best' && plain.laterObjectives;
    return [offer<Solution>(new (isStaged ? StagedJob : LearningJob)(plan, question))];
  }
  let lastWithout: { key: string; statement: Statement<Solution>; compiled: CompiledModel } | undefined;
  function narrow(restriction: Restriction): Tree<Solution> {
    const { assumption } = statement;
    const base = {
      ...statement,
      former: undefined,
      // That the range has some solution says nothing of those with the given values.
      assumption: assumption && { ...assumption, coversSomeBelow: assumption.coversAllBelow },
    };
    const key = JSON.stringify(restriction.without);
    if (restriction.without.length === 0) return narrowedProblem(base, restriction.given, compiled);
    if (lastWithout?.key !== key) {
      const left = withoutNames(base, restriction.without);
      lastWithout = { key, statement: left, compiled: compiledFor(left) };
    }
    return narrowedProblem(lastWithout.statement, restriction.given, lastWithout.compiled);
  }
  const tree: Tree<Solution> = {
    scheme,
    goal: plain.objective?.goal,
    notes: [...(statement.notes ?? []), ...notesOnGiven(statement, given)],
    readHint,
    assumption: statement.assumption,
    former,
    owner,
    narrow,
    withParameters: (changes) => programProblem({ ...statement, parameters: changes }),
    // Its positions must differ from those that are for the former tree, and those have no identity.
    identity: statement.identity ?? (former && !holdsFunctions ? 'none' : undefined),
    ...(holdsFunctions ? { data: recipe } : { recipe }),
    ...openedBy<Solution>(() => openSpace(model, decoder)),
    offers: {
      count: (question) => [offer(countJob(model, question) as Job<Solution>)],
      sample: (drawing) => [{ open: () => drawsOf(model, tree, decoder, drawing) }],
      marginals: (effort) => marginalsOf(model, decoder, effort),
      histogram: (effort) => histogramFor(model, effort),
      possible: (effort) => possibleIn(model, plain, decoder, effort),
      ranked: (effort) => [{ open: () => rankProgram(program(), decoder, effort) }],
      find: (question) => learning(question, plain.search !== 'free' && hasBranching(plain)),
      best: (question) =>
        plain.objective ? learning(question, plain.search === 'fixed' && hasBranching(plain)) : [],
    },
  };
  return problemFrom(
    Object.assign(tree, { statement, named: named && (() => namedWith(named(), given, decoder)) }),
  );
}

const compiledFor = ({ program, expanded = () => program }: Statement<unknown>): CompiledModel =>
  new CompiledModel(expanded);

export const programProblem = <Solution>(
  statement: Statement<Solution>,
  given: Hint = [],
): ProgramProblem<Solution> => narrowedProblem({ ...statement, owner: {} }, given, compiledFor(statement));

/** How a thread rebuilds a model. */
export const numberedModel = (program: Program, given?: Hint): Problem<number[]> =>
  programProblem({ program, decoder: NUMBERS }, given);
