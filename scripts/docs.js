// `npm run docs` writes docs/api.md from the doc comments. With --check it fails if that file is out of date.
//
// TypeDoc reads the source. Its themes would list each of some 200 methods under every type that inherits it,
// at a screen apiece, so the page is laid out here: each member once, as a row, under its topic.

import { readFileSync, writeFileSync } from 'node:fs';
import { Application, Comment, Converter, ReflectionKind } from 'typedoc';

const PAGE = 'docs/api.md';

const INTRODUCTION = `# API reference

Made from the doc comments by \`npm run docs\`. Each entry gives its cost, whether it is a copy or a view, and what it
throws. \`K\` is the name of a kind, such as \`'Int32'\`. \`E\` stands for \`ElementOf<K>\`, what a vector holds, and
\`In\` for \`InputOf<K>\`, what it accepts. Every vector and stream is iterable.`;

const FIRST_TYPES = ['ReadableVector', 'Vector', 'MVector', 'VectorClass', 'MVectorClass', 'Kind'];
const FIRST_TOPICS = [
  'ReadPrimitives',
  'WritePrimitives',
  'Statistics',
  'InPlaceOrder',
  'Sorting',
  'Reductions',
];
const PLUMBING = ['prototype', '[hasInstance]', '[iterator]'];

/** For each member, the syntax node of the class or interface that declares it. */
const topicOf = new Map();
/** For each topic, the type under which it has been listed. */
const listedUnder = new Map();

const prose = (reflection) => Comment.combineDisplayParts(reflection.comment?.summary).trim();
const cell = (text) => text.replace(/\s*\n\s*/g, ' ').replaceAll('|', '\\|');
const code = (text) => `\`${text}\``;
/** Orders names as in `first`, and leaves the rest after them. */
const placeIn = (first, name) => (first.includes(name) ? first.indexOf(name) : first.length);
const link = (name) => `[${name}](#${name.toLowerCase()})`;

function brief(type) {
  return String(type)
    .replaceAll('ElementOf<K>', 'E')
    .replaceAll('InputOf<K>', 'In')
    .replace(/, any, any|<keyof StorageOfKind>/g, '');
}

function table(headings, rows) {
  const line = (cells) => `| ${cells.map(cell).join(' | ')} |`;
  return [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n');
}

function generic({ name, typeParameters }) {
  return typeParameters ? `${name}<${typeParameters.map((parameter) => parameter.name).join(', ')}>` : name;
}

function callRow(signature) {
  const parameters = (signature.parameters ?? [])
    .filter(({ name }) => name !== 'this')
    .map(({ name, flags, defaultValue, type }) => {
      const optional = flags.isOptional || defaultValue !== undefined;
      return `${flags.isRest ? '...' : ''}${name}${optional && !flags.isRest ? '?' : ''}: ${brief(type)}`;
    });
  const name = signature.kindOf(ReflectionKind.ConstructorSignature) ? 'new ' : generic(signature);
  return [code(`${name}(${parameters.join(', ')}): ${brief(signature.type)}`), prose(signature)];
}

function rowsOf(member) {
  if (member.signatures) return member.signatures.map(callRow);
  const value = member.getSignature ?? member;
  return [[code(`${member.name}${member.flags.isOptional ? '?' : ''}: ${brief(value.type)}`), prose(value)]];
}

function topicBlocks(topic, members, titled) {
  const rows = table(['Member', 'Meaning'], members.flatMap(rowsOf));
  if (!titled) return [rows];
  const title = topic.name.text.replace(/\B[A-Z](?=[a-z])/g, (letter) => ` ${letter.toLowerCase()}`);
  return [`### ${title}`, topic.jsDoc?.at(-1).comment, rows];
}

function section(type) {
  const members = type.children.filter(({ name }) => !PLUMBING.includes(name));
  const topics = [...new Set(members.map((member) => topicOf.get(member)))];
  const fresh = topics
    .filter((topic) => !listedUnder.has(topic))
    .sort((a, b) => placeIn(FIRST_TOPICS, a.name?.text) - placeIn(FIRST_TOPICS, b.name?.text));
  const sharers = new Set(topics.map((topic) => listedUnder.get(topic)).filter(Boolean));
  const shared = [...sharers].map((name) => {
    const theirs = [...listedUnder.keys()].filter((topic) => listedUnder.get(topic) === name);
    if (theirs.every((topic) => topics.includes(topic))) return `Also has the members of ${link(name)}.`;
    const names = members.filter((member) => theirs.includes(topicOf.get(member))).map((m) => code(m.name));
    return `Also has ${names.join(', ')}, as in ${link(name)}.`;
  });
  for (const topic of fresh) listedUnder.set(topic, type.name);
  const blocks = fresh.flatMap((topic) => {
    const own = members.filter((member) => topicOf.get(member) === topic);
    return topicBlocks(topic, own, fresh.length > 2 && topic.name.text !== type.name);
  });
  return [`## ${type.name}`, [prose(type), ...shared].join(' '), ...blocks];
}

function render({ children }) {
  const ofKind = (kind) => children.filter((child) => child.kindOf(kind));
  const types = ofKind(ReflectionKind.ClassOrInterface).sort(
    (a, b) => placeIn(FIRST_TYPES, a.name) - placeIn(FIRST_TYPES, b.name),
  );
  const classes = ofKind(ReflectionKind.Variable);
  const aliases = ofKind(ReflectionKind.TypeAlias).filter(
    ({ name }) => !classes.some((c) => c.name === name),
  );
  const blocks = [
    INTRODUCTION,
    types.map(({ name }) => link(name)).join(' · '),
    '## Classes',
    'Each is a [`VectorClass`](#vectorclass) or an [`MVectorClass`](#mvectorclass), and the type of its instances.',
    'A static method that both have makes a vector of the class that it is called on.',
    classes.map(({ name }) => code(name)).join(', '),
    '## Functions',
    table(['Function', 'Meaning'], ofKind(ReflectionKind.Function).flatMap(rowsOf)),
    ...types.flatMap(section),
    '## Other types',
    table(
      ['Type', 'Meaning'],
      aliases.map((alias) => [code(`${generic(alias)} = ${brief(alias.type)}`), prose(alias)]),
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

const typedoc = await Application.bootstrap({
  entryPoints: ['lib/index.ts'],
  sort: ['source-order'],
  excludeProtected: true,
  disableGit: true,
  sourceLinkTemplate: '{path}',
});
typedoc.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  topicOf.set(reflection, context.getSymbolFromReflection(reflection)?.declarations?.[0].parent);
});
const page = render(await typedoc.convert());

if (!process.argv.includes('--check')) {
  writeFileSync(PAGE, page);
} else if (readFileSync(PAGE, 'utf8') !== page) {
  console.error(`${PAGE} is out of date: run npm run docs`);
  process.exitCode = 1;
}
