import * as library from 'unboxed-vector';
import flights from '../../flights.json';
import job from '../../job.mjs';

export async function GET() {
  return Response.json(await job(library, flights));
}
