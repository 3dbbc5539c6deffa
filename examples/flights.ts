// The cheapest way to fly, with at most so many stops.
//   tremaux best examples/flights.ts --params '{"from": "BOS", "to": "SFO", "stops": 1}'
import { paths } from 'tremaux';

const FARES = {
  BOS: { ORD: 120, JFK: 60, SFO: 480 },
  JFK: { ORD: 90, SFO: 340 },
  ORD: { DEN: 100, SFO: 260, BOS: 120 },
  DEN: { SFO: 110, ORD: 100 },
};

export default function flights({ from = 'BOS', to = 'SFO', stops = 2 }) {
  return paths(FARES, { from, to, maxLength: stops + 1 });
}
