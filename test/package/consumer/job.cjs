/** The main job, on whichever form of the library it is given. Prints the results and the addon's file. */
const { readFileSync } = require('node:fs');

module.exports = ({ IntMVector }) => {
  const flights = JSON.parse(readFileSync(process.argv[2], 'utf8'));
  const delays = IntMVector.generate(flights.length, (i) => flights[i].delay).unsafeFreeze();
  const results = [...delays.quantiles([0.5, 0.9, 0.99], { method: 'lower' }), delays.maximum()];
  console.log(
    JSON.stringify({ results, addon: Object.keys(require.cache).find((id) => id.endsWith('.node')) }),
  );
};
