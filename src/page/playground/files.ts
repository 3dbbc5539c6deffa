import { byId, html } from '../dom.js';
import { type Field, showFault, textField } from './form.js';

const MOST_MEGABYTES = 20;

/** Unlike `File.text`, this heeds a byte order mark. */
const textOf = (file: File): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });

async function read(file: File): Promise<string> {
  if (file.size > MOST_MEGABYTES * 2 ** 20)
    throw new Error(`it is over ${MOST_MEGABYTES} MB, so use the command`);
  const text = await textOf(file);
  if (text.includes('\ufffd')) throw new Error('it is not text in UTF-8 or UTF-16, so save it as that');
  return text;
}

function save({ name, value }: Field): void {
  const href = URL.createObjectURL(new Blob([value], { type: 'text/plain' }));
  html('a', { href, download: `${name}.${name === 'code' ? 'ts' : 'txt'}` }).click();
  URL.revokeObjectURL(href);
}

/** A file that is dropped on the page, or picked, goes into the current problem's box of text. */
export function acceptFiles(onFilled: (field: Field) => void): void {
  const picker = byId<HTMLInputElement>('file');
  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    const field = textField();
    try {
      if (!field) throw new Error('first choose the kind of problem that it holds');
      field.value = await read(file);
      onFilled(field);
    } catch (error) {
      showFault({ message: `cannot open ${file.name}: ${(error as Error).message}` });
    }
    picker.value = '';
  }
  picker.onchange = () => open(picker.files?.[0]);
  byId('save').onclick = () => save(textField() as Field);
  byId('open').onclick = () => picker.click();
  addEventListener(
    'dragover',
    (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
  );
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void open(event.dataTransfer.files[0]);
  };
  addEventListener('drop', drop, { capture: true });
}
