import { parentPort, workerData } from 'node:worker_threads';
import { work } from './inspect.ts';

await work(workerData, (inspection) => parentPort?.postMessage(inspection));
