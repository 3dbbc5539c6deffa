// An instance reads these from the solver's parameters, which say what they mean.
export declare const activityDecay: f64;
export declare const integerBump: f64;
export declare const firstLearnedLimit: i32;
export declare const learnedLimitStep: i32;
export declare const mostLearned: i32;
export declare const mostLearnedFacts: i32;
export declare const glueBonus: f64;
export declare const mostMinimizingDepth: i32;
export declare const mostBackoff: f64;
