/** Every method against every option. Both come from the published types, so a new one is tested unasked. */
import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { BoolVector, Float64Vector } from 'unboxed-vector';
import { SUBJECTS } from './option-subjects.js';

/** A valid argument for each parameter that comes before some options, by its name. */
const ARGUMENTS = {
  accessor: (x) => x,
  bins: 2,
  bytes: [],
  compare: (a, b) => a - b,
  cut: 0.1,
  data: Float64Vector.of(1),
  k: 1,
  key: (x) => x,
  mask: BoolVector.replicate(4, true),
  names: ['count'],
  offsets: [0, 4],
  open: () => [],
  p: 0.5,
  ps: [0.5],
  request: new Uint8Array(),
  results: [1, 2],
  shards: [],
  size: 2,
  source: [1],
  span: 2,
  times: [1, 2, 3, 4],
  values: [1],
  width: 2,
  widthOrEdges: 2,
  x: 1,
};

/** A method from one of these folders must take options or refuse them, unless it takes any number of arguments. */
const SUMMARISING = /\/types\/(order|statistics|parts|shards)\//;

/** Each signature that has or should have options, with its leading parameters and the names of its options. */
function declaredMethods() {
  const path = fileURLToPath(new URL('option-subjects.js', import.meta.url));
  const program = ts.createProgram([path], {
    allowJs: true,
    strict: true,
    target: 99,
    module: 199,
    types: [],
  });
  const checker = program.getTypeChecker();
  const typeOf = (symbol) => checker.getNonNullableType(checker.getTypeOfSymbol(symbol));
  const [subjects] = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)));
  const methods = [];
  for (const subject of typeOf(subjects).getProperties()) {
    for (const member of typeOf(subject).getProperties()) {
      if (typeof SUBJECTS[subject.name][member.name] !== 'function') continue;
      for (const { parameters, declaration } of typeOf(member).getCallSignatures()) {
        const options = parameters.find(({ name }) => name === 'options');
        const summarises = SUMMARISING.test(declaration.getSourceFile().fileName);
        if (options === undefined && (!summarises || ts.hasRestParameter(declaration))) continue;
        methods.push({
          subject: subject.name,
          name: member.name,
          leading: parameters.filter((parameter) => parameter !== options).map(({ name }) => name),
          known: options ? checker.getPropertiesOfType(typeOf(options)).map(({ name }) => name) : [],
        });
      }
    }
  }
  return methods;
}

/** The TypeError about options that a call gives, if it gives one. */
async function refusalOf({ subject, name, leading }, options) {
  const args = leading.map((parameter) => ARGUMENTS[parameter] ?? assert.fail(`no sample of ${parameter}`));
  try {
    await SUBJECTS[subject][name](...args, options);
  } catch (error) {
    if (error instanceof TypeError && /^\w+: (each option|options) must/.test(error.message))
      return error.message;
  }
}

describe('declared options', () => {
  let methods;
  before(() => {
    methods = declaredMethods();
  });

  for (const subject of Object.keys(SUBJECTS)) {
    it(`${subject}: each method takes exactly the options of its type, and lists them`, async () => {
      const everyOption = new Set([...methods.flatMap(({ known }) => known), 'colour']);
      const own = methods.filter((method) => method.subject === subject);
      assert.ok(own.some(({ known }) => known.length > 0));
      const faults = new Set();
      for (const method of own) {
        const { name, known } = method;
        for (const key of everyOption) {
          const refusal = await refusalOf(method, { [key]: undefined });
          if (known.includes(key)) {
            if (refusal !== undefined) faults.add(`${name} refuses ${key}`);
          } else if (refusal === undefined) {
            faults.add(`${name} ignores ${known.length > 0 ? key : 'options'}`);
          } else {
            const listed = /one of (.*), got/.exec(refusal)?.[1].split(', ') ?? [];
            if (`${listed.sort()}` !== `${known.toSorted()}`) faults.add(`${name} lists ${listed}`);
          }
        }
      }
      assert.deepEqual([...faults], []);
    });
  }
});
