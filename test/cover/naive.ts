const boundsOf = ({ times = 1 }) => (Array.isArray(times) ? times : [times, times]);
const nameOf = (item) => item.name ?? item;
const uses = (option, name) => option.items.includes(name);

/** Whether these options break no upper limit and agree on their colors. */
function areCompatible({ primary, secondary }, chosen) {
  const users = (name) => chosen.filter((option) => uses(option, name));
  return (
    primary.every((item) => users(nameOf(item)).length <= boundsOf(item)[1]) &&
    secondary.every((name) => {
      const colors = users(name).map((option) => option.colors[name]);
      return colors.length < 2 || colors.every((color) => color !== undefined && color === colors[0]);
    })
  );
}

const counted = ({ primary, options }) =>
  options.filter((option) => primary.some((item) => uses(option, nameOf(item))));

/** Tries every set of options. */
export function coversByDefinition(definition) {
  const options = counted(definition);
  return Array.from({ length: 2 ** options.length }, (_, set) => options.filter((_, bit) => (set >> bit) & 1))
    .filter((chosen) => areCompatible(definition, chosen))
    .filter((chosen) =>
      definition.primary.every(
        (item) => chosen.filter((option) => uses(option, nameOf(item))).length >= boundsOf(item)[0],
      ),
    )
    .map((chosen) => chosen.map((option) => option.data));
}

/** Follows the order that docs/cover.md states. */
export function coversInOrder(definition) {
  const found = [];
  const search = (chosen, candidates) => {
    const live = candidates.filter((option) => areCompatible(definition, [...chosen, option]));
    const open = definition.primary.flatMap((item) => {
      const own = live.filter((option) => uses(option, nameOf(item)));
      const need = boundsOf(item)[0] - chosen.filter((option) => uses(option, nameOf(item))).length;
      if (need <= 0 && own.length === 0) return [];
      return [{ own, ways: Math.max(0, own.length + 1 - Math.max(0, need)) }];
    });
    if (open.length === 0) return found.push(chosen.map((option) => option.data).sort((a, b) => a - b));
    const [{ own, ways }] = open.sort((a, b) => a.ways - b.ways);
    for (let way = 0; way < ways; way++) {
      const rest = live.filter((option) => !own.slice(0, way + 1).includes(option));
      search(way < own.length ? [...chosen, own[way]] : chosen, rest);
    }
  };
  search([], counted(definition));
  return found;
}

/** An option's data is its index. */
export function randomCover(random, { items = 5, options = 10, hasTimes = false, hasCosts = false } = {}) {
  const range = (length) => [...Array(length).keys()];
  const names = range(random(items + 1)).map((index) => `p${index}`);
  const secondary = range(random(4)).map((index) => `s${index}`);
  const times = () => {
    const least = random(3);
    return random(6) ? [least, least + random(3)] : [least, Infinity];
  };
  return {
    primary: names.map((name) => (hasTimes && random(2) ? { name, times: times() } : name)),
    secondary,
    options: range(options - random(1 + (options >> 1))).map((data) => {
      const shared = secondary.filter(() => random(3) === 0);
      return {
        items: [...names.filter(() => random(2 * names.length) < 3), ...shared],
        colors: Object.fromEntries(shared.filter(() => random(4)).map((name) => [name, random(2)])),
        ...(hasCosts && { cost: (random(40) - 10) / 4 }),
        data,
      };
    }),
    ...(hasCosts && { goal: random(2) ? 'minimize' : 'maximize' }),
  };
}
