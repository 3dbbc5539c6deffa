// Checks what a worker reads from the queue. Anyone who can write to Redis may have put it there.

import { InputError, show } from '../../../core/errors.js';
import { areDisjointTasks, isPoint } from '../../../core/read-position.js';
import { isPlainFactory } from '../../../problems/rebuild.js';
import { readQuestion } from '../../../verbs/options.js';
import { verbNamed } from '../../../verbs/registry.js';
import type { JobSpec, SliceRequest } from '../messages.js';
import { decode } from './encoding.js';

const MOST_SLICE_MS = 10_000;

/** `module` is the file that this queue stands for, from the worker's own command line. */
export function admitJobSpec(encoded: string, module: string | undefined): JobSpec {
  const { factory, args, question, scheme, shape, sources } = Object(decode(encoded)) as JobSpec;
  if (
    !Array.isArray(args) ||
    typeof question?.verb !== 'string' ||
    typeof scheme !== 'string' ||
    typeof shape !== 'string' ||
    (sources !== undefined && !(Array.isArray(sources) && sources.every((each) => typeof each === 'string')))
  )
    throw new InputError('the problem is damaged');
  if (module ? factory !== 'fromModule' : !isPlainFactory(factory))
    throw new InputError(`it does not serve ${show(factory)}`);
  const verb = verbNamed(question.verb);
  if (!verb.isQueued) throw new InputError('the problem is damaged');
  const { seed, maxDepth, memoMegabytes, hint } = question;
  const { given = [] } = Object(module && args[1]);
  if (
    ![hint ?? [], given].every((values) => Array.isArray(values) && values.flat().every(Number.isSafeInteger))
  )
    throw new InputError('the problem is damaged');
  const checked = readQuestion(verb, { seed, maxDepth, memoMegabytes }, ['memoMegabytes']);
  return {
    factory,
    args: module ? [module, ...args.slice(0, 2)] : args,
    question: { ...checked, hint },
    scheme,
    shape,
    sources,
  };
}

export function admitRequest(encoded: string): SliceRequest {
  const { task, budget } = Object(decode(encoded)) as SliceRequest;
  const {
    ms,
    nodes,
    solutions,
    scoreToBeat,
    pointToBeat,
    seat = 0,
  } = Object(budget) as SliceRequest['budget'];
  const isWhole =
    areDisjointTasks([task]) &&
    isPoint([seat]) &&
    [ms, nodes, solutions].every((amount) => typeof amount === 'number' && !Number.isNaN(amount)) &&
    (scoreToBeat === undefined || typeof scoreToBeat === 'number') &&
    (pointToBeat === undefined || isPoint(pointToBeat));
  if (!isWhole) throw new InputError('the task is damaged');
  return {
    task,
    budget: { ms: Math.min(ms, MOST_SLICE_MS), nodes, solutions, scoreToBeat, pointToBeat, seat },
  };
}
