// The shortest round trip through some points.
//   tremaux best examples/salesman.ts --params '{"points": [[0, 0], [4, 3], [0, 3], [4, 0]]}'
import { problem } from 'tremaux';

const SPIRAL = Array.from({ length: 12 }, (_, i) => [10 * i * Math.cos(2.4 * i), 10 * i * Math.sin(2.4 * i)]);

export default function salesman({ points = SPIRAL }) {
  const cities = [...points.keys()];
  const distance = points.map(([x, y]) => points.map(([u, v]) => Math.round(Math.hypot(x - u, y - v))));
  const nearest = cities.map((from) =>
    cities.filter((to) => to !== from).sort((a, b) => distance[from][a] - distance[from][b]),
  );
  const last = (route: number[]) => route[route.length - 1];

  return problem({
    start: () => ({ route: [0], length: 0 }),
    choices: ({ route }) => nearest[last(route)].filter((city) => !route.includes(city)),
    apply(s, city) {
      s.length += distance[last(s.route)][city];
      s.route.push(city);
    },
    undo(s, city) {
      s.route.pop();
      s.length -= distance[last(s.route)][city];
    },
    isSolution: ({ route }) => route.length === cities.length,
    solution: ({ route }) => [...route, 0],
    label: (_, city) => `go to city ${city}`,
    cost: ({ route, length }) => length + distance[last(route)][0],
    // Each city still to be reached, home included, costs at least its shortest road.
    bound: ({ route, length }) =>
      cities.reduce(
        (sum, city) => (city > 0 && route.includes(city) ? sum : sum + distance[city][nearest[city][0] ?? 0]),
        length,
      ),
  });
}
