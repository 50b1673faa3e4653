/**
 * For checks inside users' loops: `FAULTS[+isWrong] === undefined` means `isWrong`, and `+isWrong in FAULTS` the opposite.
 *
 * A branch to a call that has never run stops V8 from peeling the loop around it, which then repeats its type
 * checks and boxes its variables on every turn. A test made this way compiles to a bounds check, and the branch
 * disappears. Once a test has failed it is slower for good, so each is written out, with feedback of its own.
 */
export const FAULTS: Uint8Array = new Uint8Array(1);
