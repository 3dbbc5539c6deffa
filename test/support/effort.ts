/** CI is thorough: it skips nothing, and tries ten times the random cases. */
export const IS_THOROUGH = Boolean(process.env.TREMAUX_THOROUGH);

export const effort = (thorough) => (IS_THOROUGH ? thorough : Math.ceil(thorough / 10));

/** For cases that each start a process or open a page: all of them in CI, and otherwise every fourth. */
export const someOf = (cases) => cases.filter((_, place) => IS_THOROUGH || place % 4 === 0);
