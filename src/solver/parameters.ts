// Every switch and tuning constant of `find` and `best` on a model. They are for tests and benchmarks, not for users.
// Enumeration has none here, since stored positions depend on all that it does.
//
// Work is counted in the units of `Trail.work`, about 20,000 to the millisecond.

/** Each technique can be switched off alone, so that its worth can be measured. */
export class Switches {
  // The reductions of presolve.
  substitutions = true;
  duplicates = true;
  unusedVariables = true;
  lookups = true;
  oneHotRows = true;
  cliques = true;
  oneWayReification = true;

  // The structure that it looks for.
  digits = true;
  disjunctions = true;
  opposedOrders = true;
  tours = true;

  // The portfolio's strategies. Without the first, a search may never end.
  activitySearch = true;
  firstDescent = true;
  luckyGuesses = true;
  dispatching = true;
  linearRelaxation = true;
  treeSearch = true;
  localSearch = true;
  neighborhoodSearch = true;
  coreSearch = true;
  objectiveBoundSearch = true;
  pathSearch = true;
  routeMoves = true;
  subproblems = true;
  probing = true;
  vivification = true;

  // The kinds of cut.
  gomoryCuts = true;
  roundingCuts = true;
  coverCuts = true;
  implicationCuts = true;
}

export class Parameters extends Switches {
  // Presolve.

  presolveRounds = 8;
  /** No round starts once so many variables have been read in constraints. */
  presolveWork = 6_000_000;
  /** A variable with no more values than this is worth a table, however little of it the model tells apart. */
  fewValues = 16;
  /** A condition is restated as a set of values of a variable that has at most so many. */
  mostValuesInSet = 64;
  /** The most values that are read to restate one constraint as a table. */
  mostTabulatingWork = 100_000;
  /** The most pairs that one search for cliques may test. */
  cliqueWork = 2_000_000;
  /** So many variables that all differ become one constraint. Fewer do if they have at most one value to spare. */
  leastDifferentClique = 8;
  /** The most solutions of an equation that ties an index to its digits. */
  mostDigitPairs = 1000;
  /** A circuit's costs are kept as a matrix. */
  mostCircuitNodes = 5000;

  // Encoding.

  /** The most slots in all tables of value literals. Past that, literals are tied to their variables by clauses. */
  mostValueSlots = 20_000_000;
  /** Past this many literals, comparisons get no more for their variables' values, and reason by bounds. */
  mostLiteralsForTying = 200_000;
  /** Two variables that must be equal, or must differ, are tied value by value if they have no more values than this. */
  mostTiedValues = 40;
  mostTiedUnequalValues = 100;
  /** A larger table gets a propagator. Each cell costs a clause, and each value of a wide variable three more. */
  mostEncodedCells = 150_000;
  /** An all-different whose items have more values than this in all gets no literals for them. */
  mostEncodedValues = 100_000;
  /** One with no more than this is also pruned by matching. */
  mostMatchedValues = 2500;
  /** Wider items are kept apart pair by pair, if they are this few. */
  mostPairedItems = 60;
  /** More tasks than this get no literals for their orders. */
  mostOrderedTasks = 120;
  /** The propagators that see a tour whole read every arc in each run. A longer tour is bounded by the simplex alone. */
  mostTourNodes = 100;
  /** A longer inverse gets no literals for its values. */
  mostEncodedInverse = 300;

  // Learning.

  /** The conflicts in the shortest run between two restarts. */
  restartUnit = 100;
  activityDecay = 0.95;
  /** A conflict makes an integer this much less active than a literal. A literal says more, and decides no bound arbitrarily. */
  integerBump = 0.05;
  /** The share of searches that the best solution guides. The others keep their own phases. */
  guideShare = 0.8;
  /** Clauses of at most this glue are vivified, with at most this part of the work. */
  mostVivifiedGlue = 8;
  vivifyingShare = 0.1;
  /** Whether the first decisions, and their values, are random. */
  isShuffled = false;
  /** The learned clauses that are kept at first, and how many more after each reduction. */
  firstLearnedLimit = 4000;
  learnedLimitStep = 300;
  /** The caps that keep memory flat however long the search. */
  mostLearned = 40_000;
  mostLearnedFacts = 2_000_000;
  /** A clause with little glue outlasts one that was used this many conflicts later, divided by its glue squared. */
  glueBonus = 20_000;
  mostMinimizingDepth = 24;
  /** A redundant propagator that finds nothing sits out at most so many runs. */
  mostBackoff = 50;
  /** Threads send each other the clauses that are within these limits. */
  mostSharedGlue = 6;
  mostSharedFacts = 40;
  /** The arborescences that one run of the bound on a tour works out, at the root and below it. */
  tourRootRounds = 30;
  tourRounds = 4;
  /** A step of that bound aims to raise it by at most this part of it. */
  tourMostRise = 0.05;

  // The linear relaxation.

  mostSimplexRows = 20_000;
  /** The most cuts that are kept, and that one round adds. */
  mostCuts = 2000;
  mostCutsPerRound = 100;
  /** A cut may have so many terms, and this part of all the columns. */
  leastCutLength = 100;
  cutDensity = 0.25;
  /** Cutting ends after so many rounds in a row that each add less than this part to what all have gained. */
  mostWeakRounds = 4;
  leastRoundGain = 0.01;
  /** A row leaves the simplex once it has been found idle so often in a row. */
  rowPatience = 6;
  /** What one node's solve may take at first. */
  nodeWork = 200_000;
  /** Both sides of a branch are tried out for a few steps until so many of its costs are known, for a few branches a node. */
  reliableCount = 2;
  mostTrials = 8;
  trialIterations = 20;

  // Feasibility jump.

  /** Its set-up cannot pause, and it is no match for propagation on a larger model. */
  mostLocalSearchVariables = 100_000;
  /** The variables that are tried for a move's first jump, and for each of its repairs. */
  jumpsPerMove = 3;
  repairsPerJump = 6;
  mostRepairs = 3;
  temperature = 3;
  /** The objective starts at this weight for its mean coefficient. It gains less than a constraint does, which gains 1. */
  objectiveWeight = 8;
  objectiveIncrement = 0.005;
  /** The turns that the other strategies get first, and its share while it comes ever nearer to a first solution. */
  localSearchDelay = 6;
  repairShare = 4;

  // Moves on routes.

  /** The stops that a step removes on average, and the longest string of them. */
  meanRemoved = 10;
  longestString = 10;
  /** A round of annealing starts at most at this temperature for each unit of a mean arc's cost, and ends at a part of that. */
  routeHeat = 1;
  tourHeat = 0.3;
  finalHeat = 0.015;
  /** A round with fewer steps than this for each stop starts cooler. */
  stepsPerStopToMelt = 20;
  firstRoundSteps = 1000;
  roundGrowth = 2;
  /** The share of the moves while they are still improving their plan. */
  routeShare = 8;
  /** On a circuit of no more nodes they start late, since the other searches often end first. */
  mostEasyCircuit = 25;

  // The portfolio.

  /** A turn lasts some milliseconds at first, and grows with the run, so that a long search is seldom disturbed. */
  leastTurnWork = 200_000;
  turnsPerRun = 100;
  /** Gains count for less by the time that the run has grown by this part. */
  gainMemory = 0.3;
  /** The strategies that gain get this many times the share of the search by activity among them. */
  gainShare = 4;
  /** What a strategy gets for its gains shrinks by this factor with each turn that adds none. */
  gainDecay = 0.94;
  /** A better solution counts as closing this part of the gap, besides what it does close. */
  solutionGain = 0.02;
  /** A higher bound counts for less, since most bounds level off before they meet the best solution. */
  boundWorth = 0.25;
  /** That of the user's own branching, beside other searches. */
  branchingShare = 0.35;
  /** It is often written to reach a first solution, so until there is one it gets this. */
  firstBranchingShare = 2;
  /** Each turn that gains nothing multiplies a strategy's share by this, down to a part of its first. */
  barrenDecay = 0.65;
  leastShare = 0.08;
  /** The first descent may take so many steps besides two for each decision, and so much effort for each term of the program. */
  descentSteps = 200;
  descentEffort = 40;
  mostDescentVariables = 20_000;
  /** With more terms than this, one node can take seconds. */
  mostDescentSize = 2_000_000;
  /** Dispatching reads every task for each that it places. */
  mostDispatched = 3000;
  hintWork = 20_000_000;
  /** A solution that took no more conflicts than this suggests that far better ones are as easy. */
  easyConflicts = 30;
  /** After such a solution, the next must be better by this many times as much. */
  leapFactor = 4;
  /** The tree search's tree counts as small if, at its present pace, it would end within this many times all the work so far. */
  treePatience = 10;
  treeShare = 6;
  /** The share of probing while it finds something. */
  probingShare = 0.25;
  /** What may be spent on showing that one member of a core is not needed, in a core of at most so many. */
  shrinkingWork = 5000;
  mostShrunk = 100;
  /** Each core adds a variable and two sums for good, so their size in all is capped. */
  mostCoreTerms = 200_000;
  /** The share of a relaxation that closes the whole gap, and finds all its search's conflicts. */
  linearShare = 4;
  /** It gets less in proportion if a conflict takes more work than this. */
  linearConflictWork = 15_000;
  /** Its set-up reads every constraint, so the others first get this much work for each, and more unless the score is a sum. */
  linearDelay = 60;
  /** Its search goes on for so many conflicts, since a dive takes long, and is lost at the end of a turn. */
  linearConflicts = 50;
  /** It makes do with fewer if they would take more work than this. */
  linearOvertime = 2_000_000;
  /** A neighborhood gets both so much work and so many conflicts. */
  neighborhoodWork = 60_000;
  neighborhoodConflicts = 5;
  subproblemWork = 1_000_000;
  /** A kind of neighborhood grows by this factor when it is exhausted, and shrinks by it when it is too hard. */
  neighborhoodGrowth = 1.15;
}

/** Threads search differently, each with the next of these changes in turn. */
const BY_SEAT: readonly Partial<Parameters>[] = [
  {},
  { restartUnit: 30, activityDecay: 0.92, isShuffled: true },
  { restartUnit: 300, activityDecay: 0.97, isShuffled: true },
];

export const changesForSeat = (seat: number): Partial<Parameters> => BY_SEAT[seat % BY_SEAT.length];

export const parametersWith = (...changes: (Partial<Parameters> | undefined)[]): Parameters =>
  Object.assign(new Parameters(), ...changes);
