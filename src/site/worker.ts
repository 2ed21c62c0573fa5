import { parentPort, workerData } from 'node:worker_threads';
import { work } from './inspect.ts';

void work(workerData, (inspection) => parentPort?.postMessage(inspection));
