// The one registration: a factory exported here is public, and threads rebuild it by its name.

export {
  type BranchOptions,
  type Choice,
  type Condition,
  type Derived,
  type Domain,
  type Int,
  type Interval,
  type IntLike,
  type Machine,
  Model,
  type ModelBuilder,
  type ModelOptions,
  type ModelTours,
  type Nameable,
  type Rectangle,
  type RunLengths,
  type Solved,
  type Task,
} from '../model/index.js';
export {
  type ArrangementOptions,
  type CombinationOptions,
  combinations,
  type PermutationOptions,
  permutations,
  product,
  type SubsetOptions,
  subsets,
} from './arrangements/index.js';
export { type ColoringOptions, colorings } from './colorings/index.js';
export { type CoverDefinition, type CoverOption, exactCover } from './cover/index.js';
export { type BacktrackOptions, backtrack } from './custom/backtrack.js';
export { problem, type TreeDefinition, tree } from './custom/define.js';
export type { Definition } from './custom/definition.js';
export { fromModule } from './custom/from-module.js';
export type { Choosing } from './custom/replay.js';
export {
  type CycleOptions,
  cycles,
  type Graph,
  type GraphOptions,
  type PathOptions,
  paths,
  type ReachOptions,
  reachable,
  type Step,
} from './graphs/index.js';
export { type QueensOptions, type QueensStrategy, queens, type Square } from './queens/index.js';
export { type Puzzle, type SudokuOptions, sudoku } from './sudoku/index.js';
export { type ToursDefinition, tours, type VehicleDefinition } from './tours/index.js';
