import {
  type Box,
  boxAround,
  EVERYWHERE,
  heightOf,
  type Matrix,
  matrixOf,
  multiply,
  rectangle,
  transformBox,
  widthOf,
} from '../geometry.ts';
import { dictOf, isDict, isStream, nameOf, numbersAt } from './core.ts';
import type { Dict, PdfStream, XRef } from './core-types.ts';
import type { Interpreter } from './interpret.ts';
import { isLayerOff } from './layers.ts';
import type { Marks } from './marks.ts';

/** Annotations that a viewer paints from their entries when they bring no appearance. */
const PAINTED = /^(Square|Circle|Polygon|PolyLine|Line|Figure|Highlight|FreeText)$/;

/** "Hidden" and "NoView", in ISO 32000, section 12.5.3. */
const HIDDEN_FLAGS = 2 | 32;

/** Adds what a page's annotations and form fields show, hidden ones included. Other appearances count as unused. */
export async function drawAnnotations(page: Dict, xref: XRef, interpreter: Interpreter, marks: Marks): Promise<void> {
  const list = page.get('Annots');
  for (const annotation of Array.isArray(list) ? list.map((item) => xref.fetchIfRef(item)).filter(isDict) : []) {
    const subtype = nameOf(annotation.get('Subtype')) ?? '';
    const appearance = appearanceOf(annotation);
    if (subtype === 'Link' && !appearance) continue;
    const area = boxAround(numbersAt(annotation, 'Rect', 4) ?? [0, 0, 1, 1]);
    if (subtype === 'Redact') marks.redactions.push(...quadsOf(annotation, area));
    marks.switchedOff = Number(
      Boolean(Number(annotation.get('F')) & HIDDEN_FLAGS) || isLayerOff(annotation.get('OC'), xref),
    );
    if (appearance) {
      await interpreter.draw(
        [appearance],
        dictOf(appearance.dict.get('Resources') ?? formResources(xref)),
        placement(appearance.dict, area),
      );
    } else if (PAINTED.test(subtype)) {
      const paint = { order: marks.next(), lightness: Number.NaN, opaque: false, clip: EVERYWHERE };
      marks.paths.push({ contours: [rectangle(area)], use: 'fill', evenOdd: false, lineWidth: 0, ...paint });
    }
  }
}

/** The resources that the appearances of form fields fall back on. */
export function formResources({ trailer }: XRef): Dict {
  return dictOf(dictOf(dictOf(trailer?.get('Root')).get('AcroForm')).get('DR'));
}

function appearanceOf(annotation: Dict): PdfStream | undefined {
  const normal = dictOf(annotation.get('AP')).get('N');
  const current = isDict(normal) ? normal.get(nameOf(annotation.get('AS')) ?? '') : normal;
  return isStream(current) ? current : undefined;
}

function quadsOf(annotation: Dict, whole: Box): Box[] {
  const points = numbersAt(annotation, 'QuadPoints', 8);
  if (!points) return [whole];
  return Array.from({ length: points.length >> 3 }, (_, index) => boxAround(points.slice(8 * index, 8 * index + 8)));
}

/** ISO 32000, section 12.5.5: the appearance's box is stretched over the annotation's. An empty one is only moved. */
function placement(form: Dict, area: Box): Matrix {
  const matrix = matrixOf(numbersAt(form, 'Matrix', 6));
  const box = transformBox(boxAround(numbersAt(form, 'BBox', 4) ?? [0, 0]), matrix);
  const ratio = (wanted: number, given: number): number => (wanted > 0 && given > 0 ? wanted / given : 1);
  const [across, up] = [ratio(widthOf(area), widthOf(box)), ratio(heightOf(area), heightOf(box))];
  return multiply(matrix, [across, 0, 0, up, area.left - box.left * across, area.bottom - box.bottom * up]);
}
