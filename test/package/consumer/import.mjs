import * as library from 'unboxed-vector';
import job from './job.cjs';

job(library);
