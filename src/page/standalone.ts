// The script of a page that `tremaux view` writes.
import { byId } from './dom.js';
import { Viewer } from './viewer.js';

new Viewer().load(JSON.parse(byId('recording').textContent));
