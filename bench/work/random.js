/** `r(least, most)` draws a whole number, by a linear congruential generator. */
export function rng(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (least, most) => {
    state = Math.imul(state, 1_664_525) + 1_013_904_223;
    return least + Math.floor(((state >>> 0) / 2 ** 32) * (most - least + 1));
  };
}

export const range = (length) => [...Array(length).keys()];
export const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
