/**
 * All that a program can reach, as sorted lines: exports, the members of every class and prototype, and their
 * declared types. `npm run surface` records it, after which the diff shows what a change adds or breaks.
 */
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import * as library from 'unboxed-vector';

export const RECORD = new URL('surface.txt', import.meta.url);

const BUILT_IN = [Object.prototype, Function.prototype];
const isPublic = (key) => typeof key === 'string' || /^(Symbol|nodejs)\./.test(key.description);

function membersOf(subject) {
  const members = new Set();
  for (let o = subject; !BUILT_IN.includes(o); o = Object.getPrototypeOf(o)) {
    for (const key of Reflect.ownKeys(o).filter(isPublic)) {
      const isMethod = typeof Object.getOwnPropertyDescriptor(o, key).value === 'function';
      members.add(`${String(key)}${isMethod ? '()' : ''}`);
    }
  }
  return [...members];
}

/** One of each thing that has members, for the kind of `Vector`. */
function subjectsOf(Vector) {
  const vector = Vector.of();
  const mutable = vector.thaw();
  return {
    VectorClass: Vector,
    MVectorClass: mutable.constructor,
    Vector: vector,
    MVector: mutable,
    Kind: vector.kind,
    Builder: Vector.builder(),
    Stream: vector.stream(),
    SlidingWindow: library.slidingWindow({ size: 1 }),
    TupleVector: library.zip(vector),
    TupleMVector: library.zip(mutable),
  };
}

/** A member that some kind lacked would stand with the number of kinds that have it. */
function runtimeLines() {
  const classes = Object.values(library).filter((value) => 'unsafeWrap' in value);
  const lines = classes.flatMap((Vector) =>
    Object.entries(subjectsOf(Vector)).flatMap(([name, subject]) =>
      membersOf(subject).map((member) => `has ${name}.${member}`),
    ),
  );
  const kindsWith = (line) => lines.filter((other) => other === line).length;
  return [
    ...Object.keys(library).map((name) => `exports ${name}`),
    ...[...new Set(lines)].map((line) =>
      kindsWith(line) < classes.length ? `${line} ${kindsWith(line)}` : line,
    ),
  ];
}

/** With the members of unions sorted, since TypeScript lists them in the order that it met them. */
function textOf(type) {
  const substituteNode = (_, node) =>
    ts.isUnionTypeNode(node) ? ts.factory.createIdentifier(node.types.map(textOf).sort().join(' | ')) : node;
  const printer = ts.createPrinter({ removeComments: true }, { substituteNode });
  return printer
    .printNode(ts.EmitHint.Unspecified, type, ts.createSourceFile('', '', ts.ScriptTarget.Latest))
    .replace(/\s+/g, ' ');
}

function declaredLines() {
  const entry = fileURLToPath(new URL('../../dist/types/index.d.ts', import.meta.url));
  const program = ts.createProgram([entry], { strict: true, target: 99, module: 199, types: [] });
  const checker = program.getTypeChecker();
  const { AllowEmptyTuple, NoTruncation, InTypeAlias, UseAliasDefinedOutsideCurrentScope } =
    ts.NodeBuilderFlags;
  const show = (type, flags = 0) =>
    textOf(
      checker.typeToTypeNode(
        type,
        undefined,
        AllowEmptyTuple | NoTruncation | UseAliasDefinedOutsideCurrentScope | flags,
      ),
    );
  const isHidden = ({ name }) => /^(#|__@[A-Z])/.test(name);

  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
    .flatMap((alias) => {
      const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
      const declared = checker.getDeclaredTypeOfSymbol(symbol);
      const lines = [];
      if (symbol.flags & (ts.SymbolFlags.Variable | ts.SymbolFlags.Function)) {
        lines.push(`value ${alias.name}: ${show(checker.getTypeOfSymbol(symbol))}`);
      }
      if (symbol.flags & ts.SymbolFlags.TypeAlias)
        lines.push(`type ${alias.name} = ${show(declared, InTypeAlias)}`);
      if (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) {
        for (const member of checker.getPropertiesOfType(declared).filter((member) => !isHidden(member))) {
          const name = member.name.replace(/^__@(\w+)@\d+$/, '[$1]');
          lines.push(`type ${alias.name}.${name}: ${show(checker.getTypeOfSymbol(member))}`);
        }
        for (const signature of declared.getConstructSignatures()) {
          lines.push(`type ${alias.name}.new: ${checker.signatureToString(signature)}`);
        }
      }
      return lines;
    });
}

/** What the two classes of vector inherit unchanged stands only under `ReadableVector`. */
function withoutInherited(lines) {
  const inherited = (line) => line.replace(/^type M?Vector\./, 'type ReadableVector.');
  return lines.filter((line) => inherited(line) === line || !lines.includes(inherited(line)));
}

export function surface() {
  return [...runtimeLines(), ...withoutInherited(declaredLines())].sort();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(RECORD, `${surface().join('\n')}\n`);
