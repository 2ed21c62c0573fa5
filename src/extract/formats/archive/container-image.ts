// The tar file of `docker save` or of an OCI layout. Its manifest lists the layers, and its config the build steps.
import { MEGABYTE } from '../../limits.ts';
import type { Place } from '../../places.ts';

const MOST_JSON_BYTES = 16 * MEGABYTE;

/** Every tool names a layer or config after a digest or id: `blobs/sha256/HEX`, `HEX/layer.tar`, `HEX.json`. */
const idIn = (name: unknown): string | undefined => /[\da-f]{64}/.exec(String(name))?.[0];

const fieldOf = (value: unknown, key: string): unknown => (value as Record<string, unknown> | undefined)?.[key];
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Watches the entries of a tar file, and at its end adds to each layer's label the build step that made it. */
export class ImageLayers {
  readonly #steps = new Map<string, Place[]>();
  readonly #json = new Map<string, Buffer>();
  #room = MOST_JSON_BYTES;

  /** Gives the step on the trail for an entry that may be a layer. `content` is given for a small entry. */
  add(name: string, content?: Buffer): Place | undefined {
    const id = idIn(name) ?? (/(?:^|\/)manifest\.json$/.test(name) ? name : undefined);
    if (id === undefined) return undefined;
    if (content && /^\s*[[{]/.test(content.toString('latin1', 0, 16))) {
      this.#room -= content.length;
      // A copy, so that the chunk it was cut from can be freed.
      if (this.#room >= 0) this.#json.set(id, Buffer.from(content));
      return undefined;
    }
    const step = { label: name };
    if (!this.#steps.get(id)?.push(step)) this.#steps.set(id, [step]);
    return step;
  }

  labelLayers(): void {
    for (const id of this.#json.keys()) {
      // Docker's manifest.json is a list of images, and an OCI manifest is one.
      for (const manifest of [this.#parse(id)].flat()) {
        const config = fieldOf(manifest, 'Config') ?? fieldOf(fieldOf(manifest, 'config'), 'digest');
        const layers = listOf(fieldOf(manifest, 'Layers') ?? fieldOf(manifest, 'layers'));
        if (layers.length === 0) continue;
        const builds = buildStepsOf(this.#parse(idIn(config)));
        for (const [index, layer] of layers.entries()) {
          const layerId = idIn(fieldOf(layer, 'digest') ?? layer) ?? '';
          const words = [`layer ${index + 1}`, builds[index]].filter(Boolean).join(', ');
          for (const step of this.#steps.get(layerId) ?? []) step.label += ` (${words})`;
          this.#steps.delete(layerId);
        }
      }
    }
  }

  /** The labels are only an aid: an entry that is not JSON has been searched like any other. */
  #parse(id = ''): unknown {
    try {
      return JSON.parse(this.#json.get(id)?.toString() ?? '');
    } catch {
      return undefined;
    }
  }
}

/** For each layer, its step as `docker history` counts them from the oldest. Steps such as ENV make no layer. */
function buildStepsOf(config: unknown): string[] {
  return listOf(fieldOf(config, 'history')).flatMap((entry, index) => {
    if (fieldOf(entry, 'empty_layer') === true) return [];
    const command = summaryOf(String(fieldOf(entry, 'created_by') ?? ''));
    return `build step ${index + 1}${command && `: ${command}`}`;
  });
}

const COPY =
  /^(?:COPY|ADD|WORKDIR)\b(?:(?: +(?:--(?:from|chown|chmod)=|(?:file|dir|multi):)?[\w./*:-]+(?<!:\/\/\S*))+ *$)?/;
const PROGRAM = /^(?:set -\w+ *(?:;|&&)\s*)?([a-z][a-z\d.-]*)(?= |$)( (?:add|build|ci|clone|install|run|update)\b)?/;

/** A command can hold a credential, and a location is shown in public logs. So of RUN only the program is given. */
function summaryOf(createdBy: string): string {
  const [, before = '', shell] = /^(.*?)\/bin\/(?:ba)?sh -c (.*)$/s.exec(createdBy) ?? [];
  const command = (shell ?? createdBy).replace(/^#\(nop\) +| # buildkit$/g, '');
  const copy = COPY.exec(command.slice(0, 1000))?.[0];
  if (copy && !before) return copy.replace(/[\da-f]{64}/g, '…').trim();
  if (shell === undefined) return createdBy.startsWith('RUN ') ? 'RUN' : '';
  const [, program, verb = ''] = PROGRAM.exec(command) ?? [];
  return program ? `RUN ${program}${verb} …` : 'RUN';
}
