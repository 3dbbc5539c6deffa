// The playground's script: the form and the address hold the set-up, and each change records a new search.
import { byId } from '../dom.js';
import { Viewer } from '../viewer.js';
import { Counting } from './counting.js';
import { Engine } from './engine.js';
import { fillForm, form, readForm, showFault, toggleSquare } from './form.js';
import type { Reply } from './worker.js';

const TYPING_PAUSE_MS = 250;

const viewer = new Viewer();
const recorder = new Engine();
const counting = new Counting();
let typing: ReturnType<typeof setTimeout> | undefined;

function show(reply: Reply): void {
  showFault(reply.kind === 'fault' ? reply.message : undefined);
  Object.assign(byId('viewer'), { inert: reply.kind === 'fault', ariaBusy: 'false' });
  if (reply.kind === 'recording') viewer.load(reply.recording);
}

function apply(afterMs: number): void {
  const setup = readForm();
  counting.reset(setup);
  recorder.drop();
  byId('viewer').ariaBusy = 'true';
  clearTimeout(typing);
  typing = setTimeout(() => {
    history.replaceState(null, '', `#${new URLSearchParams(setup)}`);
    recorder.ask({ kind: 'record', setup }, show);
  }, afterMs);
}

function openAddress(): void {
  fillForm(new URLSearchParams(location.hash.slice(1)));
  apply(0);
}

function editBoard({ clientX, clientY }: MouseEvent): void {
  const squares = document.querySelector<SVGRectElement>('#squares');
  if (!squares) return;
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(squares.getScreenCTM()?.inverse());
  if (Math.min(x, y) < 0 || Math.max(x, y) >= squares.width.baseVal.value) return;
  toggleSquare(byId<HTMLSelectElement>('tool').value, Math.floor(y), Math.floor(x));
  apply(0);
}

form.onsubmit = (event) => event.preventDefault();
form.oninput = ({ target }) => {
  if ((target as HTMLInputElement).name) apply(target instanceof HTMLSelectElement ? 0 : TYPING_PAUSE_MS);
};
byId('picture').onclick = editBoard;
addEventListener('hashchange', openAddress);
openAddress();
