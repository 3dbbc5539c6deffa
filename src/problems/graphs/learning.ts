// A route that must visit many vertices is sought by the walk and by conflict learning in turns. Each is far quicker than the
// other on some graphs.
import {
  type Budget,
  detour,
  EVERYTHING,
  type JobOffer,
  type Outcome,
  offer,
  type Task,
} from '../../core/job.js';
import type { Tree } from '../../core/protocol.js';
import type { Question } from '../../core/question.js';
import { justValue } from '../../core/steps.js';
import { Walk } from '../../core/walk.js';
import { Turns } from '../../jobs/turns.js';
import { LearningJob } from '../../solver/portfolio/learning-job.js';
import { NUMBERS } from '../../solver/program/formulas.js';
import type { Constraint, Program } from '../../solver/program/program.js';
import type { Network } from './network.js';
import type { PathRules, Rules } from './path-plan.js';
import type { Route } from './routes.js';

/** A circuit's encoding grows with the square of its vertices. */
const MOST_VERTICES = 1000;
/** The walk goes first for so many nodes. One of the learner's nodes takes about as long as several of the walk's. */
const [FIRST_NODES, TURN_NODES, LEARNER_SHARE] = [20_000, 2000, 1 / 20];

type AnyRules = Rules & Partial<PathRules>;

/** Variable v is the vertex after v, or v if it is left out. A path is closed by one more vertex. */
function programFor({ size, starts, ends }: Network, { through = [], from, to }: AnyRules): Program {
  const [required, targets] = [new Set([...through, from]), new Set(to)];
  const successors = Array.from({ length: size }, (_, vertex) => [
    ...ends.subarray(starts[vertex], starts[vertex + 1]).filter((head) => head !== vertex && head !== from),
    ...(required.has(vertex) ? [] : [vertex]),
    ...(from !== undefined && (to === null || targets.has(vertex)) ? [size] : []),
  ]);
  if (from !== undefined) successors.push([from]);
  const variables = [...successors.keys()];
  const rules = successors.map(
    (values, variable): Constraint => ({
      kind: 'in',
      variable,
      values: [...new Set(values)].sort((a, b) => a - b),
    }),
  );
  return {
    mins: variables.map(() => 0),
    maxs: variables.map(() => variables.length - 1),
    decisions: variables,
    origins: variables.map((variable) => [variable]),
    definitions: [],
    rules: [...rules, { kind: 'circuit', variables }],
    phases: [],
    objective: undefined,
    outputs: variables,
  };
}

function routeAlong({ size, starts, ends }: Network, next: readonly number[], from: number): Route {
  const arcs: number[] = [];
  for (
    let vertex = from;
    next[vertex] < size && (vertex !== from || arcs.length === 0);
    vertex = next[vertex]
  )
    arcs.push(ends.indexOf(next[vertex], starts[vertex]));
  return { from, arcs };
}

class WalkWithLearner extends Walk<unknown[]> {
  private readonly turns = new Turns<'walk' | 'learner'>();
  private readonly makeLearner: () => LearningJob<unknown[]>;
  private learner: LearningJob<unknown[]> | undefined;
  private turn = { member: 'walk' as 'walk' | 'learner', nodesLeft: FIRST_NODES };

  constructor(tree: Tree<unknown[]>, question: Question, makeLearner: () => LearningJob<unknown[]>) {
    super(tree, question);
    this.makeLearner = makeLearner;
    this.turns.add('learner');
    this.turns.add('walk');
  }

  override run(task: Task, given: Budget): Outcome<unknown[]> {
    if (this.turn.nodesLeft <= 0) this.turn = { member: this.turns.next(), nodesLeft: TURN_NODES };
    const { turn } = this;
    const budget = { ms: given.ms, solutions: 1, nodes: Math.min(given.nodes, turn.nodesLeft) };
    const outcome = turn.member === 'walk' ? super.run(task, budget) : this.learn(task, budget);
    turn.nodesLeft -= outcome.nodes;
    this.turns.charge(turn.member, outcome.nodes, turn.member === 'walk' ? 1 : LEARNER_SHARE);
    return outcome;
  }

  /** It searches the whole graph, so whatever it settles holds for the task too. */
  private learn(task: Task, budget: Budget): Outcome<unknown[]> {
    this.learner ??= this.makeLearner();
    const { reached, nodes, solutions, count } = this.learner.run(EVERYTHING, budget);
    return { ...detour(task), nodes, solutions, count, ...(!reached && { reached, isDetour: false }) };
  }
}

/** For `find`. With three vertices to visit, a circuit cannot go back along one edge. */
export function offerLearning(
  tree: Tree<unknown[]>,
  network: Network,
  rules: AnyRules,
  decode: (route: Route) => unknown[],
  question: Question,
): JobOffer<unknown[]>[] {
  const {
    through = [],
    from = through[0],
    minLength,
    maxLength = Infinity,
    maxWeight,
    isFromAvoided,
  } = rules;
  const hasLimits = minLength >= through.length || maxLength < network.size || maxWeight !== undefined;
  if (through.length < 3 || network.size > MOST_VERTICES || hasLimits || isFromAvoided) return [];
  const makeLearner = (): LearningJob<unknown[]> =>
    new LearningJob(
      {
        program: programFor(network, rules),
        decoder: { ...NUMBERS, solution: (next) => decode(routeAlong(network, next, from)) },
        followsBranching: false,
        divide: () => justValue([]),
      },
      question,
    );
  return [offer(new WalkWithLearner(tree, question, makeLearner))];
}
