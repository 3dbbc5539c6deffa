% Set variables become booleans, by MiniZinc's own decomposition.
include "nosets.mzn";
include "tremaux.mzn";
