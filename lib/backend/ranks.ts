/** The fields of `RankRules` in native/statistics/ranks.h. `ties` is a value of `Ties` there. */
export type RankRules = [descending: boolean, ties: number, asFraction: boolean];
