/** CI is thorough: it skips nothing, and tries 25 times the random cases. */
export const IS_THOROUGH = Boolean(process.env.TREMAUX_THOROUGH);

export const effort = (thorough) => (IS_THOROUGH ? thorough : Math.ceil(thorough / 25));

/** For cases that each start a process or open a page: all of them in CI, and otherwise every sixth. */
export const someOf = (cases) => cases.filter((_, place) => IS_THOROUGH || place % 6 === 0);
