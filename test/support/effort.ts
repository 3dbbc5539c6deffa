/** CI is thorough: it skips nothing, and tries five times the random cases. */
export const IS_THOROUGH = Boolean(process.env.TREMAUX_THOROUGH);

export const effort = (thorough) => (IS_THOROUGH ? thorough : Math.ceil(thorough / 5));
