/** Compiles a program afresh, so that its call sites have met no other contender, in one of three styles of access. */
import ts from 'typescript';
import type { Program } from './programs.js';

/** The text that stands for a call of an accessor on `v`. `$i`, `$j` and `$x` are the enclosing function's. */
type Style = Record<string, (v: string, first: string, second: string) => string>;

export const CHECKED: Style = {};

export const UNSAFE: Style = {
  read: (v, i) => `${v}.unsafeRead(${i})`,
  write: (v, i, x) => `${v}.unsafeWrite(${i}, ${x})`,
  swap: (v, i, j) => `${v}.unsafeSwap(${i}, ${j})`,
  exchange: (v, i, x) => `${v}.unsafeExchange(${i}, ${x})`,
};

export const INDEX_OPERATOR: Style = {
  read: (v, i) => `${v}[${i}]`,
  write: (v, i, x) => `${v}[${i}] = ${x}`,
  swap: (v, i, j) => `($i = ${i}, $j = ${j}, $x = ${v}[$i], ${v}[$i] = ${v}[$j], ${v}[$j] = $x)`,
  exchange: (v, i, x) => `($i = ${i}, $x = ${v}[$i], ${v}[$i] = ${x}, $x)`,
};

/** `style` on memory that holds each of the program's values plus `offset`. */
export function shifted(style: Style, offset: number): Style {
  const call = (name: string): Style[string] =>
    style[name] ?? ((v, ...operands) => `${v}.${name}(${operands.filter(Boolean)})`);
  return {
    ...style,
    read: (v, i) => `(${call('read')(v, i, '')} - ${offset})`,
    write: (v, i, x) => call('write')(v, i, `(${x}) + ${offset}`),
    exchange: (v, i, x) => `(${call('exchange')(v, i, `(${x}) + ${offset}`)} - ${offset})`,
  };
}

function restyled(node: ts.Node, style: Style): string {
  if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
    const [first, second] = node.arguments.map((argument) => restyled(argument, style));
    const access = style[node.expression.name.text];
    if (access) return access(node.expression.expression.getText(), first, second);
  }
  const source = node.getSourceFile().text;
  let text = '';
  let end = node.getStart();
  node.forEachChild((child) => {
    text += source.slice(end, child.getStart()) + restyled(child, style);
    end = child.end;
  });
  text += source.slice(end, node.end);
  return ts.isBlock(node) && ts.isFunctionLike(node.parent) ? text.replace('{', '{ let $i, $j, $x;') : text;
}

let compiled = 0;

export function compile(program: Program, style: Style): (data: unknown, spare: unknown) => void {
  const [statement] = ts.createSourceFile(
    'program.js',
    String(program),
    ts.ScriptTarget.Latest,
    true,
  ).statements;
  // V8 would give two equal sources the same feedback.
  return new Function(`'use strict'; return ${restyled(statement, style)} // ${compiled++}`)()();
}
