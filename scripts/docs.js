// `npm run docs` writes docs/api.md from the doc comments. With --check it fails if that file is out of date.
//
// The page follows lib/: a section for each subject's folder, and in it the classes, topics and functions that a
// program can reach. Signatures stand as the source writes them, since expanded types cannot be read.

import { readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

const PAGE = 'docs/api.md';

const INTRODUCTION = `# API reference

Made from the doc comments by \`npm run docs\`. Each entry gives its cost, whether it is a copy or a view, and what it
throws. The examples leave out their \`import\` from \`'unboxed-vector'\`.

In signatures, \`K\` is the name of a kind, such as \`'Int32'\`. \`E\` stands for \`ElementOf<K>\`, what a vector holds, and
\`In\` for \`InputOf<K>\`, what it accepts. \`this\` is a vector of the receiver's class, and \`V\` one of the class that a
static method is called on. Every vector and stream is iterable.`;

/** The title of each folder of lib/ that declares something public. */
const SUBJECTS = {
  storage: 'Storage and kinds',
  construction: 'Construction',
  sequence: 'Sequence operations',
  order: 'Order',
  statistics: 'Statistics',
  columns: 'Columns',
  parts: 'Groups, rows and windows',
  sliding: 'Sliding windows',
  shards: 'Chunks and shards',
  streams: 'Streams',
  tuples: 'Tuples',
  loops: 'Callbacks and generic code',
  backend: 'Threads and back ends',
};

const RECEIVERS = {
  ReadableVector: 'every vector',
  Vector: 'immutable vectors',
  MVector: 'mutable vectors',
  VectorClass: 'classes such as `IntVector`',
  MVectorClass: 'classes such as `IntMVector`',
  Column: 'columns',
};

const LONGEST_ALIAS = 110;

const { options } = ts.getParsedCommandLineOfConfigFile('tsconfig.json', {}, ts.sys);
const program = ts.createProgram(['lib/index.ts'], options);
const checker = program.getTypeChecker();

const code = (text) => `\`${text}\``;
const list = (names) => new Intl.ListFormat('en-GB').format(names);
const resolved = (symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
const isOurs = (node) => !node.getSourceFile().isDeclarationFile;
const folderOf = (node) => node.getSourceFile().fileName.match(/(?:^|\/)lib\/(\w+)\/(?!.*\/lib\/)/)[1];
const commentOf = (node) => node.jsDoc?.at(-1);
const proseOf = (node) => (commentOf(node)?.comment ?? '').replace(/\s*\n\s*/g, ' ');
const tagsOf = (node, name) => commentOf(node)?.tags?.filter(({ tagName }) => tagName.text === name) ?? [];

function textOf(node) {
  return node
    .getText()
    .replace(/\s+/g, ' ')
    .replace(/([([<]) |,? ([)\]>])/g, (all, open, close) => (all === ' >' ? all : (open ?? close)))
    .replace(/^\| | \| undefined$/g, (end) => (node.parent.questionToken || end === '| ' ? '' : end))
    .replaceAll('ElementOf<K>', 'E')
    .replaceAll('InputOf<K>', 'In');
}

const isShown = ({ name, type }) => name.getText() !== 'this' && type?.kind !== ts.SyntaxKind.NeverKeyword;

function parameterText({ dotDotDotToken, name, questionToken, initializer, type }) {
  const start = `${dotDotDotToken ? '...' : ''}${name.getText()}`;
  if (type === undefined) return `${start} = ${initializer.getText()}`;
  return `${start}${questionToken || initializer ? '?' : ''}: ${textOf(type)}`;
}

function genericName({ name, typeParameters }) {
  const start = name?.getText() ?? 'new ';
  return typeParameters ? `${start}<${typeParameters.map(({ name }) => name.text).join(', ')}>` : start;
}

function signatureOf(node) {
  if (ts.isTypeAliasDeclaration(node)) {
    const text = textOf(node.type);
    const isPlain = text.length <= LONGEST_ALIAS && !text.includes(' extends ');
    return `type ${genericName(node)}${isPlain ? ` = ${text}` : ''}`;
  }
  const isCall = node.parameters !== undefined && !ts.isGetAccessor(node);
  const call = isCall ? `(${node.parameters.filter(isShown).map(parameterText).join(', ')})` : '';
  return `${genericName(node)}${node.questionToken ? '?' : ''}${call}: ${textOf(node.type)}`;
}

/** The blocks for one name, given its declarations. An implementation that follows overloads is not shown. */
function entry(declarations) {
  const shown = declarations.length > 1 ? declarations.filter(({ body }) => !body) : declarations;
  const signatures = shown.map((node) => `**${code(signatureOf(node))}**`);
  const examples = shown.flatMap((node) => tagsOf(node, 'example').map(({ comment }) => comment));
  return [[...signatures, ...shown.map(proseOf).filter(Boolean)].join('<br>\n'), ...examples];
}

/** The aliases that the signature of `node` names. */
function aliasesIn(node) {
  const found = [];
  const visit = (child) => {
    if (ts.isTypeReferenceNode(child)) {
      const [declaration] = resolved(checker.getSymbolAtLocation(child.typeName)).declarations;
      if (ts.isTypeAliasDeclaration(declaration) && isOurs(declaration)) found.push(declaration);
    }
    ts.forEachChild(child, visit);
  };
  for (const { type } of [node, ...(node.parameters?.filter(isShown) ?? [])]) if (type) visit(type);
  return found;
}

function membersOf(symbol) {
  const type = checker.getDeclaredTypeOfSymbol(symbol);
  const isPublic = (node) => !/^(name|prototype)$/.test(node.name.getText()) || proseOf(node) !== '';
  return [
    ...type.getConstructSignatures().map(({ declaration }) => [declaration]),
    ...checker
      .getPropertiesOfType(type)
      .map(({ declarations }) => declarations.filter((node) => node.parent === declarations[0].parent))
      .filter(([node]) => isOurs(node) && isPublic(node) && !/^[#[]/.test(node.name.getText())),
  ];
}

/** For each class or interface that declares public members: those, and the exported types that have them. */
function topicsAmong(symbols) {
  const topics = new Map();
  for (const symbol of symbols.filter(
    ({ flags }) => flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface),
  )) {
    for (const declarations of membersOf(symbol)) {
      const { parent } = declarations[0];
      const topic = topics.get(parent) ?? { members: new Map(), types: new Set() };
      topic.members.set(declarations[0], declarations);
      topic.types.add(symbol.name);
      topics.set(parent, topic);
    }
  }
  return topics;
}

function topicBlocks([node, { members, types }]) {
  const name = node.name.text;
  const others = [...types].filter(
    (type) => type !== name && !(types.has('ReadableVector') && /^M?Vector$/.test(type)),
  );
  const receivers = list(others.map((type) => RECEIVERS[type] ?? code(type)));
  const title = types.has(name)
    ? code(name)
    : name.replace(/\B[A-Z](?=[a-z])/g, (c) => ` ${c.toLowerCase()}`);
  const where = others.length > 0 ? `*${types.has(name) ? 'Also on' : 'On'} ${receivers}.*` : '';
  const examples = tagsOf(node, 'example').map(({ comment }) => comment);
  const entries = [...members.values()].sort(([a], [b]) => a.pos - b.pos).flatMap(entry);
  return [`### ${title}`, `${proseOf(node)} ${where}`.trim(), ...examples, ...entries];
}

function render(symbols) {
  const topics = [...topicsAmong(symbols)];
  const declaredBy = (flag) =>
    symbols.filter(({ flags }) => flags & flag).map(({ declarations }) => declarations);
  const functions = declaredBy(ts.SymbolFlags.Function);
  const classes = symbols
    .filter(({ flags }) => flags & ts.SymbolFlags.Variable)
    .map(({ name }) => code(name));
  const signatures = [
    ...functions.flat(),
    ...topics.flatMap(([, { members }]) => [...members.values()].flat()),
  ];
  const aliases = new Set([...declaredBy(ts.SymbolFlags.TypeAlias).flat(), ...signatures.flatMap(aliasesIn)]);

  const folders = [...functions, ...topics].map(([node]) => folderOf(node));
  const stray = folders.find((folder) => !(folder in SUBJECTS));
  if (stray) throw new Error(`lib/${stray}/ needs a title in ${import.meta.filename}`);

  const isOptions = ([{ name }]) => Number(name.text.endsWith('Options'));
  const countExamples = ([, { members }]) =>
    [...members.keys()].flatMap((node) => tagsOf(node, 'example')).length;
  const subjects = Object.entries(SUBJECTS).filter(([folder]) => folders.includes(folder));
  const sections = subjects.flatMap(([folder, title]) => {
    const here = (groups) => groups.filter(([node]) => folderOf(node) === folder);
    const titled = (heading, groups) => (groups.length > 0 ? [heading, ...groups.flatMap(entry)] : []);
    return [
      `## ${title}`,
      folder === 'storage' && `The classes, each also the type of its instances: ${classes.join(', ')}.`,
      ...titled('### Functions', here(functions)),
      ...here(topics)
        // What users come for has examples, and stands first.
        .sort((a, b) => isOptions(a) - isOptions(b) || countExamples(b) - countExamples(a))
        .flatMap(topicBlocks),
      ...titled('### Types', here([...aliases].map((alias) => [alias]))),
    ];
  });
  const anchor = (title) => title.toLowerCase().replaceAll(',', '').replaceAll(' ', '-');
  const contents = subjects.map(([, title]) => `- [${title}](#${anchor(title)})`).join('\n');
  return `${[INTRODUCTION, contents, ...sections].filter(Boolean).join('\n\n')}\n`;
}

const index = checker.getSymbolAtLocation(program.getSourceFile('lib/index.ts'));
const page = render(checker.getExportsOfModule(index).map(resolved));

if (!process.argv.includes('--check')) {
  writeFileSync(PAGE, page);
} else if (readFileSync(PAGE, 'utf8') !== page) {
  console.error(`${PAGE} is out of date: run npm run docs`);
  process.exitCode = 1;
}
