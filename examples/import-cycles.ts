// Every circle of imports. With such an object saved as JSON, `tremaux list cycles imports.json` does the same.
//   tremaux list examples/import-cycles.ts
import { cycles } from 'tremaux';

export default cycles({
  'app.ts': ['router.ts', 'store.ts'],
  'router.ts': ['pages.ts'],
  'pages.ts': ['store.ts', 'app.ts'],
  'store.ts': ['api.ts'],
  'api.ts': ['store.ts', 'util.ts'],
});
