// The grammar of FlatZinc. It also takes the older forms: an array of variables with no list, and `a[1]`.
import { show } from '../../core/errors.js';
import { MAX_VARIABLES } from '../../model/language/draft.js';
import { ParseError } from '../parse-error.js';
import { Scanner } from './scanner.js';
import {
  Call,
  type FlatModel,
  IntSet,
  isTerm,
  type Output,
  type Solve,
  type Term,
  type Value,
  Variable,
} from './syntax.js';

const MAX_NESTING = 100;
/** A named array counts each time that it is used. */
const MAX_TERMS = 50_000_000;
const ANY_INTEGER = new IntSet(-Infinity, Infinity);
const BOOLEAN = new IntSet(0, 1);
const NO_ANNOTATIONS: readonly Value[] = [];
const NOT_FLAT = 'if this is a MiniZinc model, run it with minizinc --solver tremaux.msc';

const annotation = (annotations: readonly Value[], name: string): Call | undefined =>
  annotations.find((each): each is Call => each instanceof Call && each.name === name);

class Parser {
  private readonly scanner: Scanner;
  private readonly names = new Map<string, Value>([
    ['false', 0],
    ['true', 1],
  ]);
  private readonly variables: Variable[] = [];
  private readonly constraints: Call[] = [];
  private readonly outputs: Output[] = [];
  private terms = 0;

  constructor(text: string) {
    this.scanner = new Scanner(text);
  }

  model(): FlatModel {
    const { scanner, variables, constraints, outputs } = this;
    while (!scanner.accept('solve')) {
      if (scanner.kind === 'end')
        throw this.error('there is no solve item, so the file may have been cut short');
      if (scanner.accept('constraint')) this.constraint();
      else if (scanner.accept('predicate'))
        while (scanner.token !== ';' && scanner.token !== '') scanner.next();
      else this.declaration();
      scanner.expect(';');
    }
    const solve = this.solve();
    scanner.expect(';');
    if (scanner.kind !== 'end') throw scanner.unexpected('nothing after the solve item');
    return { variables, constraints, outputs, solve };
  }

  private constraint(): void {
    const { scanner } = this;
    const { line } = scanner;
    const name = scanner.word();
    if (!scanner.accept('('))
      throw this.error(`a constraint must be a call, such as int_le(x, y); ${NOT_FLAT}`);
    const call = new Call(name, this.list(')', 0, false), line);
    const defined = annotation(this.annotations(), 'defines_var')?.args[0];
    if (defined instanceof Variable) call.defines = defined;
    this.constraints.push(call);
  }

  private solve(): Solve {
    const { scanner } = this;
    const annotations = this.annotations();
    const goal = scanner.token;
    if (scanner.accept('satisfy')) return { goal: undefined, objective: 0, annotations };
    if (goal !== 'minimize' && goal !== 'maximize') throw scanner.unexpected('satisfy, minimize or maximize');
    scanner.next();
    const objective = this.value(0, false);
    if (!isTerm(objective)) throw this.error('the objective must be an integer');
    return { goal, objective, annotations };
  }

  private declaration(): void {
    const { scanner } = this;
    const length = scanner.accept('array') ? this.arrayLength() : undefined;
    const isVariable = scanner.accept('var');
    const domain = this.type();
    scanner.expect(':');
    const name = scanner.word();
    if (this.names.has(name)) throw this.error(`${name} is declared twice`);
    if (isVariable && typeof domain === 'string') throw this.error(`${name} is ${domain}`);
    const annotations = this.annotations();
    const given = scanner.accept('=') ? this.value(0, false) : undefined;
    if (given === undefined && !isVariable) throw this.error(`${name} has no value; ${NOT_FLAT}`);
    if (given !== undefined && (Array.isArray(given) ? given.length : undefined) !== length)
      throw this.error(
        `${name} is declared ${length === undefined ? 'as one value' : `with ${length} items`}, and is not given so`,
      );
    if (typeof domain === 'string') {
      this.names.set(name, given as Value);
      return;
    }
    if (given === undefined && this.variables.length + (length ?? 1) > MAX_VARIABLES)
      throw this.error(`a model may have ${MAX_VARIABLES.toLocaleString('en-US')} variables at most`);
    const items =
      length === undefined
        ? [given ?? this.newVariable(name)]
        : ((given as Value[]) ??
          Array.from({ length }, (_, place) => this.newVariable(`${name}[${place + 1}]`)));
    if (!items.every(isTerm)) throw this.error(`${name} must hold integers or booleans`);
    if (domain !== ANY_INTEGER) for (const item of items) this.confine(item, domain);
    this.names.set(name, length === undefined ? items[0] : items);
    this.noteOutput(name, domain === BOOLEAN, items, annotations);
  }

  private arrayLength(): number {
    const { scanner } = this;
    scanner.expect('[');
    const indices = this.value(0, false);
    if (!(indices instanceof IntSet) || indices.min !== 1 || indices.values)
      throw this.error(`an array's indices must be 1..n; ${NOT_FLAT}`);
    scanner.expect(']');
    scanner.expect('of');
    return Math.max(0, indices.max);
  }

  /** The domain, or else why a variable cannot have this type. */
  private type(): IntSet | string {
    const { scanner } = this;
    const float = 'a float variable, and Tremaux has only integers and booleans';
    if (scanner.accept('bool')) return BOOLEAN;
    if (scanner.accept('int')) return ANY_INTEGER;
    if (scanner.accept('float')) return float;
    if (scanner.accept('set')) {
      scanner.expect('of');
      if (!scanner.accept('int') && !scanner.accept('float')) this.value(0, false);
      return 'a set variable: flatten the model with tremaux.msc, which turns sets into booleans';
    }
    if (scanner.kind !== 'integer' && scanner.kind !== 'float' && scanner.token !== '{')
      throw this.error(`${show(scanner.token)} does not start an item of FlatZinc; ${NOT_FLAT}`);
    const domain = this.value(0, false);
    if (typeof domain === 'number') throw scanner.unexpected('".."');
    return domain instanceof IntSet ? domain : float;
  }

  private newVariable(name: string): Variable {
    return this.variables[this.variables.push(new Variable(name)) - 1];
  }

  private confine(term: Term, domain: IntSet): void {
    const { min, max, values } = domain;
    if (term instanceof Variable) term.confine(min, max);
    if (values || (typeof term === 'number' && (term < min || term > max))) {
      this.count(values?.length ?? 0);
      this.constraints.push(new Call('set_in', [term, domain], this.scanner.line));
    }
  }

  private noteOutput(
    name: string,
    isBoolean: boolean,
    terms: readonly Term[],
    annotations: readonly Value[],
  ): void {
    const asArray = annotation(annotations, 'output_array');
    if (!asArray && !annotation(annotations, 'output_var')) return;
    const dimensions = asArray ? asArray.args[0] : [];
    const sizeOf = (each: Value): number =>
      each instanceof IntSet && !each.values ? Math.max(0, each.max - each.min + 1) : Number.NaN;
    if (
      !Array.isArray(dimensions) ||
      dimensions.length > MAX_NESTING ||
      dimensions.reduce((size, each) => size * sizeOf(each), 1) !== terms.length
    )
      throw this.error(`the output annotation of ${name} does not fit its size`);
    this.outputs.push({ name, isBoolean, terms, dimensions });
  }

  private annotations(): readonly Value[] {
    if (this.scanner.token !== '::') return NO_ANNOTATIONS;
    const annotations: Value[] = [];
    while (this.scanner.accept('::')) annotations.push(this.value(0, true));
    return annotations;
  }

  private list(closing: string, depth: number, isAnnotation: boolean): Value[] {
    const { scanner } = this;
    const items: Value[] = [];
    if (depth === MAX_NESTING)
      throw this.error(`lists and annotations may be nested ${MAX_NESTING} deep at most`);
    while (!scanner.accept(closing)) {
      items.push(this.value(depth + 1, isAnnotation));
      if (scanner.token !== closing) scanner.expect(',');
    }
    return items;
  }

  private value(depth: number, isAnnotation: boolean): Value {
    const { scanner } = this;
    const { kind, token, value } = scanner;
    if (kind === 'word') return this.named(depth, isAnnotation);
    if (scanner.accept('[')) return this.list(']', depth, isAnnotation);
    if (scanner.accept('{')) {
      const items = this.list('}', depth, false);
      return items.every((item) => typeof item === 'number') ? IntSet.of(items) : 'a set of floats';
    }
    if (kind === 'sign' || kind === 'end') throw scanner.unexpected('a value');
    scanner.next();
    if (!scanner.accept('..')) return kind === 'integer' ? value : token;
    if (scanner.kind !== kind) throw scanner.unexpected(kind === 'integer' ? 'an integer' : 'a float');
    const range = kind === 'integer' ? new IntSet(value, scanner.value) : `${token}..${scanner.token}`;
    scanner.next();
    return range;
  }

  private named(depth: number, isAnnotation: boolean): Value {
    const { scanner } = this;
    const { line } = scanner;
    const name = scanner.word();
    if (isAnnotation && scanner.accept('(')) return new Call(name, this.list(')', depth, true), line);
    const known = isAnnotation && depth === 0 ? undefined : this.names.get(name);
    if (known === undefined && !isAnnotation)
      throw new ParseError(line, `${show(name)} has not been declared`);
    if (!scanner.accept('[')) {
      this.count(
        Array.isArray(known) ? known.length : known instanceof IntSet ? (known.values?.length ?? 0) : 0,
      );
      return known ?? new Call(name, NO_ANNOTATIONS, line);
    }
    const [index] = this.list(']', depth, false);
    const item = Array.isArray(known) && typeof index === 'number' ? known[index - 1] : undefined;
    if (item === undefined) throw this.error(`${name} has no such item`);
    return item;
  }

  private count(terms: number): void {
    this.terms += terms;
    if (this.terms > MAX_TERMS)
      throw this.error(
        `a model may use ${MAX_TERMS.toLocaleString('en-US')} items of named arrays and sets at most`,
      );
  }

  private error(reason: string): ParseError {
    return new ParseError(this.scanner.line, reason);
  }
}

export const parseItems = (text: string): FlatModel => new Parser(text).model();
