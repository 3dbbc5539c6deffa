// Conflict-driven search: decide, propagate, and at each failure learn a clause and jump back to where it first matters.
import { decay } from './activity.as';
import { backjumpLevel, beginAnalysis, glue, learn, learned } from './analysis.as';
import { addClause, conflicts, countConflict, isFull } from './clauses.as';
import {
  ASSUMPTION_LEVEL,
  DECISION,
  FAILED,
  NEEDS_RESTART,
  NEEDS_ROOT,
  OUT_OF_NODES,
  OUT_OF_WORK,
  PAUSED,
  SETTLED,
  SOLVED,
} from './codes';
import { decide } from './decisions.as';
import { onLearned } from './host.as';
import { backtrack, propagate } from './propagation.as';
import { level, raise, work } from './trail.as';

/** The decisions and conflicts of the last call. */
export let nodes: f64 = 0;
let isAnalyzing: bool = false;
let stopAt: f64 = 0;
let leastConflicts: f64 = 0;
let mostReportedGlue: i32 = 0;

/** The search gives up once it has come to both so much work and so many conflicts. */
export function setBudget(mostWork: f64, fewestConflicts: f64): void {
  stopAt = mostWork;
  leastConflicts = fewestConflicts;
  isAnalyzing = false;
}

/** The driver hears of each learned clause with at most this glue. */
export function reportUpTo(mostGlue: i32): void {
  mostReportedGlue = mostGlue;
}

function addLearned(): void {
  if (glue <= mostReportedGlue) onLearned(changetype<usize>(learned), glue);
  countConflict();
  decay();
  backtrack(backjumpLevel, true);
  raise(learned[0].view, learned[0].bound, learned.length === 1 ? DECISION : addClause(learned, glue), 0);
}

/** Searches below the assumptions, and says why it came back. If it failed, the analysis of that has begun. */
export function search(mostNodes: f64, restartAt: f64, isInterrupted: bool, mayDecide: bool): i32 {
  nodes = 0;
  while (true) {
    if (isAnalyzing) {
      if (!learn()) return PAUSED;
      isAnalyzing = false;
      addLearned();
      if (nodes < mostNodes) nodes++;
      if (level === 0) return NEEDS_ROOT;
    }
    const propagation = propagate();
    if (propagation === PAUSED) return PAUSED;
    if (propagation === FAILED) {
      isAnalyzing = beginAnalysis() > ASSUMPTION_LEVEL;
      if (!isAnalyzing) return FAILED;
    } else if (nodes >= mostNodes) return OUT_OF_NODES;
    else if (isInterrupted || (work >= stopAt && conflicts >= leastConflicts)) return OUT_OF_WORK;
    else if (isFull()) return NEEDS_ROOT;
    else if (conflicts >= restartAt) return NEEDS_RESTART;
    else if (!mayDecide) return SETTLED;
    else if (decide()) nodes++;
    else return SOLVED;
  }
}
