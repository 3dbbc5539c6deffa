import { requireArity } from '../../core/arguments.js';
import { InputError } from '../../core/errors.js';
import type { Space, Tree } from '../../core/protocol.js';
import { compiledCopiesFor } from '../../core/specialize.js';
import { readIdentity } from '../../verbs/identity.js';
import { problemFrom } from '../../verbs/listing.js';
import type { Problem } from '../../verbs/problem.js';
import { DefinedSpace } from './defined-space.js';
import { type AnyDefinition, type Definition, type Extras, partNames, requireParts } from './definition.js';
import { withOffers } from './offers.js';
import { SlipWatch } from './slips.js';

const PROBLEM_PARTS = /* @__PURE__ */ partNames('problem', [
  'start',
  'choices',
  'apply',
  'undo',
  'isSolution',
]);
const TREE_PARTS = /* @__PURE__ */ partNames('tree', ['children', 'isSolution'], ['root']);

/** A problem in terms of nodes that never change. */
export interface TreeDefinition<Node, Solution = Node> extends Extras<Node, Solution> {
  root: Node;
  /** The nodes below this one, in the same order each time. Leave a node out to prune it. */
  children(node: Node): Iterable<NoInfer<Node>>;
  isSolution(node: Node): boolean;
  /** Pruning that `profile` and `trace` can see: return false to skip a child. */
  allows?(node: Node, child: Node): boolean;
  /** Names a child in a trace. */
  label?(node: Node, child: Node): string;
  /** Says in a trace why `allows` refused a child. */
  why?(node: Node, child: Node): string | undefined;
}

function fromDefinition<Solution>(
  definition: AnyDefinition,
  source: string,
  slips: SlipWatch,
): Problem<Solution> {
  const tree: Tree<Solution> = {
    scheme: 'defined/1',
    goal: definition.cost && (definition.goal ?? 'minimize'),
    mayBeEndless: true,
    identity: readIdentity(definition.identity),
    compiledCopies: compiledCopiesFor(source),
    notes: slips.notes,
    open: () => new DefinedSpace(definition, slips) as Space<Solution>,
  };
  return problemFrom(withOffers(tree, Boolean(definition.key), Boolean(definition.bound)));
}

/**
 * Describes a problem of your own. Unless you give `solution`, a solution is the list of choices made.
 *
 * @example
 * const pairs = problem({
 *   start: (): number[] => [],
 *   choices: () => [1, 2],
 *   apply: (taken, choice) => taken.push(choice),
 *   undo: (taken) => taken.pop(),
 *   isSolution: (taken) => taken.length === 2,
 * });
 * [...pairs]; // [[1, 1], [1, 2], [2, 1], [2, 2]]
 */
export function problem<State, Choice, Solution = Choice[]>(
  definition: Definition<State, Choice, Solution>,
): Problem<NoInfer<Solution>> {
  requireArity('problem', 1, arguments);
  requireParts(PROBLEM_PARTS, definition);
  return fromDefinition({ ...definition }, String(definition.apply), new SlipWatch(true));
}

/**
 * Describes a problem by immutable nodes, with nothing to undo. Unless you give `solution`, a solution is its node.
 *
 * @example
 * const words = tree({ root: '', children: (word) => [`${word}a`, `${word}b`], isSolution: (word) => word.length === 2 });
 * [...words]; // ['aa', 'ab', 'ba', 'bb']
 */
export function tree<Node, Solution = Node>(
  definition: TreeDefinition<Node, Solution>,
): Problem<NoInfer<Solution>> {
  requireArity('tree', 1, arguments);
  requireParts(TREE_PARTS, definition);
  if (!('root' in definition)) throw new InputError('tree needs a root');
  const { root, children, isSolution, allows, label, why, solution, key, spent, cost, bound, extend, goal } =
    definition;

  // The state is the path of nodes, and each callback sees the last.
  function onLast<Value>(
    callback: (node: Node, child: Node) => Value,
  ): (nodes: Node[], child?: Node) => Value {
    return (nodes, child) => callback(nodes[nodes.length - 1], child as Node);
  }
  return fromDefinition(
    {
      start: () => [root],
      apply: (nodes: Node[], child: Node): void => void nodes.push(child),
      undo: (nodes: Node[]): void => void nodes.pop(),
      // The hot ones are written out, so that V8 sees one callee in each.
      choices: (nodes: Node[]) => children(nodes[nodes.length - 1]),
      isSolution: (nodes: Node[]) => isSolution(nodes[nodes.length - 1]),
      solution: onLast<unknown>(solution ?? ((node) => node)),
      allows: allows && onLast(allows),
      label: label && onLast(label),
      why: why && onLast(why),
      shownState: onLast((node) => node),
      key: key && ((nodes: Node[]) => key(nodes[nodes.length - 1])),
      spent: spent && ((nodes: Node[]) => spent(nodes[nodes.length - 1])),
      cost: cost && onLast(cost),
      bound: bound && onLast(bound),
      extend,
      goal,
      identity: definition.identity,
    },
    String(children),
    new SlipWatch(false),
  );
}
