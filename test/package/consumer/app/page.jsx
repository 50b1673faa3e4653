'use client';

import { useEffect, useState } from 'react';
import * as library from 'unboxed-vector';
import flights from '../flights.json';
import job from '../job.mjs';

/** Next renders the heading on the server too. The job runs only in the browser. */
export default function Page() {
  const [report, setReport] = useState();
  useEffect(() => {
    job(library, flights).then(JSON.stringify).then(setReport);
  }, []);
  return (
    <main>
      <h1>{library.IntVector.of(5, 1, 3).median()}</h1>
      {report && <output>{report}</output>}
    </main>
  );
}
