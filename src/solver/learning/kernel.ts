import { kernelMaker } from '../../support/wasm.js';
import type { Parameters } from '../parameters.js';
import type { Fact } from './facts.js';
import { binary } from './kernel/kernel.wasm.js';

/** A boolean, as WebAssembly returns it. */
type Flag = 0 | 1;
/** The address of a list of facts. */
export type FactList = number;

/** The exports of `kernel/kernel.as.ts`. The files beside it say what each does. */
export interface Kernel {
  readonly memory: WebAssembly.Memory;
  boundsAddress(): number;
  boundsCapacity(): number;
  makeTouched(groups: number): number;
  makeGuide(variables: number): number;

  addVariable(min: number, max: number): void;
  setTruth(literal: number): void;
  raise(view: number, bound: number, cause: number, detail: number): Flag;
  isFailed(): Flag;
  openLevel(): void;
  levelCount(): number;
  levelStart(level: number): number;
  rootLow(view: number): number;
  lowBefore(view: number, entry: number): number;
  entryCount(): number;
  entryView(entry: number): number;
  entryBound(entry: number): number;
  entryCause(entry: number): number;
  workDone(): number;
  setWork(work: number): void;
  setPause(work: number): void;

  addToDraft(view: number, bound: number): void;
  addDraft(glue: number): Flag;
  firstNewClause(): number;
  clauseAfter(clause: number): number;
  clausesEnd(): number;
  clauseFacts(clause: number): FactList;
  clauseSize(clause: number): number;
  clauseGlue(clause: number): number;
  clauseWorth(clause: number): number;
  retire(clause: number): void;
  isFull(): Flag;
  beginReduction(): void;
  reduce(clauses: number): Flag;

  addSum(limit: number, condition: number): void;
  addTerm(view: number, weight: number): void;
  sumCount(): number;
  sumLimit(sum: number): number;
  sumCondition(sum: number): number;
  sumSize(sum: number): number;
  termView(sum: number, place: number): number;
  termWeight(sum: number, place: number): number;

  addDifference(earlier: number, gap: number, later: number, condition: number): void;
  followAllEdges(): Flag;
  edgeCount(): number;
  tailOf(edge: number): number;
  edgeGap(edge: number): number;
  edgeCondition(edge: number): number;

  addTable(variable: number): void;
  hasTable(variable: number): Flag;
  literalFor(variable: number, value: number): number;
  setLiteral(variable: number, value: number, literal: number): void;
  literalOwner(variable: number): number;
  literalValue(variable: number): number;

  addPropagator(condition: number, variables: number, isCostly: boolean, isRedundant: boolean): void;
  subscribe(propagator: number, variable: number, change: number): void;
  setGroup(variable: number, group: number): void;
  narrow(view: number, bound: number, detail: number): Flag;
  remove(variable: number, value: number, detail: number): Flag;
  reject(detail: number): void;
  sizeOf(variable: number): number;
  valueAfter(variable: number, value: number): number;

  propagate(): number;
  backtrack(level: number, savesPhases: boolean): void;
  backtrackCount(): number;
  reasonFor(entry: number, needed: number): FactList;
  addReason(view: number, bound: number): void;
  reasonSize(): number;
  cutReason(size: number): void;
  factCount(facts: FactList): number;
  factView(facts: FactList, place: number): number;
  factBound(facts: FactList, place: number): number;

  beginAnalysis(): number;
  analysisCount(): number;
  findCore(): Flag;
  coreSize(): number;
  coreMember(place: number): number;

  addPreference(kind: number, score: number): void;
  pull(view: number): void;
  activityOf(variable: number): number;
  shareOf(variable: number): number;
  phaseOf(variable: number): number;
  setPhase(variable: number, value: number): void;
  decide(): Flag;

  setBudget(mostWork: number, fewestConflicts: number): void;
  reportUpTo(mostGlue: number): void;
  search(mostNodes: number, restartAt: number, isInterrupted: boolean, mayDecide: boolean): number;
  nodeCount(): number;
  conflictCount(): number;
}

/** The imports that `kernel/host.as.ts` declares. */
export interface Host {
  onGrowth(): void;
  onExhaustion(): never;
  onLearned(clause: FactList, glue: number): void;
  runPropagator(index: number): boolean;
  explainEntry(
    entry: number,
    needed: number,
    view: number,
    reached: number,
    cause: number,
    detail: number,
  ): void;
  hasImpossibleCycle(): boolean;
}

const instantiate = kernelMaker<Kernel>(binary);

export const makeKernel = (host: Host, parameters: Parameters): Kernel =>
  instantiate({ 'host.as': host, 'parameters.as': parameters });

export function factsIn(kernel: Kernel, list: FactList): Fact[] {
  const facts: Fact[] = [];
  for (let place = 0, count = kernel.factCount(list); place < count; place++)
    facts.push([kernel.factView(list, place), kernel.factBound(list, place)]);
  return facts;
}
