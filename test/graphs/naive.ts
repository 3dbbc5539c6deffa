import { seededRandom } from '../../src/core/random.js';

/** A random multigraph with self-loops, and random options for it. */
export function randomCase(seed, isPlain = false) {
  const random = seededRandom(seed);
  const n = 1 + random(isPlain ? 9 : 7);
  const isAcyclic = random(5) === 0;
  const lightest = random(3) ? 0 : -3;
  const edges = Array.from({ length: random(3 * n) }, () => {
    const ends = [random(n), random(n)];
    return [...(isAcyclic ? ends.sort() : ends), lightest + random(8)];
  });
  const sometimes = (odds, make) => (random(odds) === 0 ? make() : undefined);
  const rarely = (make) => (isPlain ? undefined : sometimes(5, make));
  const some = () => Array.from({ length: 1 + random(2) }, () => random(n));
  const shared = {
    undirected: random(3) === 0,
    maxLength: sometimes(2, () => random(n + 1)),
    minLength: rarely(() => random(n)),
    avoid: rarely(() => [random(n)]),
    edges: rarely(() => true),
    goal: random(2) ? 'minimize' : 'maximize',
  };
  const forPaths = {
    from: random(n),
    to: random(6) ? some() : undefined,
    through: rarely(some),
    hamiltonian: rarely(() => random(2) === 0),
    maxWeight: rarely(() => random(14) - 2),
  };
  return { graph: { vertices: [...Array(n).keys()], edges }, shared, forPaths };
}

function stepsFrom({ edges }, { undirected, avoid = [], edges: keepsParallel }, from) {
  const steps = edges
    .flatMap(([a, b, weight], index) =>
      a === from
        ? [{ from, to: b, weight, index }]
        : undirected && b === from
          ? [{ from, to: a, weight, index }]
          : [],
    )
    .filter(({ to }) => !avoid.includes(to) && !avoid.includes(from));
  if (keepsParallel) return steps;
  return steps
    .filter((step) => steps.find(({ to }) => to === step.to) === step)
    .map((step) => ({
      ...step,
      weight: Math.min(...steps.filter(({ to }) => to === step.to).map(({ weight }) => weight)),
    }));
}

const weightOf = (steps) => steps.reduce((sum, { weight }) => sum + weight, 0);
const fits = (steps, { minLength = 0, maxLength = Infinity }) =>
  steps.length >= minLength && steps.length <= maxLength;

function sampleOf(walks, options, verticesOf) {
  const expected = walks.map((steps) => (options.edges ? steps : verticesOf(steps)));
  const costs = new Map(
    expected.map((solution, index) => [JSON.stringify(solution), weightOf(walks[index])]),
  );
  return { expected, costOf: (solution) => costs.get(JSON.stringify(solution)) };
}

function everyPath(graph, options, start, steps = []) {
  const seen = [start, ...steps.map(({ to }) => to)];
  const onward = stepsFrom(graph, options, seen.at(-1)).filter(({ to }) => !seen.includes(to));
  return [steps, ...onward.flatMap((step) => everyPath(graph, options, start, [...steps, step]))];
}

export function naivePaths(graph, options) {
  const { from, to, avoid = [], through = [], hamiltonian, maxWeight = Infinity } = options;
  const verticesOf = (steps) => [from, ...steps.map((step) => step.to)];
  const required = [
    ...through,
    ...(hamiltonian ? graph.vertices.filter((vertex) => !avoid.includes(vertex)) : []),
  ];
  const walks = everyPath(graph, options, from).filter((steps) => {
    const vertices = verticesOf(steps);
    const endsWell = !to || to.includes(vertices.at(-1));
    return (
      !avoid.includes(from) &&
      endsWell &&
      fits(steps, options) &&
      weightOf(steps) <= maxWeight &&
      required.every((vertex) => vertices.includes(vertex))
    );
  });
  return sampleOf(walks, options, verticesOf);
}

export function naiveCycles(graph, options) {
  const { avoid = [], through = [], hamiltonian } = options;
  const required = [
    ...through,
    ...(hamiltonian ? graph.vertices.filter((vertex) => !avoid.includes(vertex)) : []),
  ];
  const close = (start, steps) =>
    stepsFrom(graph, options, steps.at(-1)?.to ?? start).flatMap((step) => {
      if (step.to === start)
        return !options.undirected || steps.length === 0 || step.index > steps[0].index
          ? [[...steps, step]]
          : [];
      return step.to < start || steps.some(({ to }) => to === step.to) ? [] : close(start, [...steps, step]);
    });
  const walks = graph.vertices
    .flatMap((start) => close(start, []))
    .filter(
      (steps) =>
        fits(steps, options) && required.every((vertex) => steps.some(({ from }) => from === vertex)),
    );
  return sampleOf(walks, options, (steps) => steps.map(({ from }) => from));
}

export function naiveReach(graph, options, vertex = options.from, seen = []) {
  if (seen.includes(vertex) || options.avoid?.includes(vertex)) return seen;
  seen.push(vertex);
  for (const { to } of stepsFrom(graph, options, vertex)) naiveReach(graph, options, to, seen);
  return seen;
}
