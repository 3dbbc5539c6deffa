// Finds the name that a user most likely meant to type.

const fold = (name: string): string =>
  name.slice(-100).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** How many letters must be added, dropped, changed or swapped to turn one text into the other. Gives up at `most`. */
function editDistance(a: string, b: string, most: number): number {
  if (Math.abs(a.length - b.length) >= most) return most;
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const here = [row];
    for (let column = 1; column <= b.length; column++) {
      const isSwap = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const change =
        (isSwap ? twoAbove[column - 2] : above[column - 1]) + Number(a[row - 1] !== b[column - 1]);
      here.push(Math.min(change, above[column] + 1, here[column - 1] + 1));
    }
    if (Math.min(...here) >= most) return most;
    [twoAbove, above] = [above, here];
  }
  return Math.min(above[b.length], most);
}

/** The place of the nearest name, or -1 if none is near: that allows one slip in every four letters, and three at most. */
export function nearestName(given: string, names: Iterable<string>): number {
  const wanted = fold(given);
  // Another letter or another number is no slip, but another vertex.
  const slips =
    wanted.length < 2 || /^[\d\W]+$/.test(wanted) ? 0 : Math.min(3, Math.max(1, wanted.length >> 2));
  let [nearest, least, place] = [-1, slips + 1, 0];
  for (const name of names) {
    const spelled = fold(name);
    // A file's name without its folder, or a package's without its version, is a better guess than a slip.
    const isPart =
      spelled.endsWith(`/${wanted}`) || spelled.startsWith(`${wanted}@`) || wanted.startsWith(`${spelled}@`);
    const distance = isPart ? 0.5 : editDistance(wanted, spelled, Math.ceil(least));
    if (distance < least) [nearest, least] = [place, distance];
    if (least === 0) break;
    place++;
  }
  return nearest;
}
