import { GapError, limitGap } from '../../limits.ts';
import type { Bitmap, Limits } from '../../types.ts';
import { ASSET_FOLDERS, assetHandler, core, nameOf, watchForLoss } from './core.ts';
import type { DecodedImage, PdfStream, XRef } from './core-types.ts';
import type { Image } from './marks.ts';

export type Decoder = (image: Pick<Image, 'stream' | 'resources'>) => Promise<Bitmap>;

export function lastFilterOf({ dict }: PdfStream): string | undefined {
  return nameOf([dict.getArray(dict.has('F') ? 'F' : 'Filter')].flat().at(-1));
}

export function sizeOf({ dict }: PdfStream): [width: number, height: number] {
  return [Number(dict.get('W', 'Width')), Number(dict.get('H', 'Height'))];
}

/** Decodes a picture without its mask, which can hide what a recipient may still take out. A stencil is black on white. */
export function decoderFor(xref: XRef | undefined, limits: Limits): Decoder {
  return async ({ stream, resources }) => {
    const [width, height] = sizeOf(stream);
    if (width * height > limits.megapixels * 1e6) throw new GapError(limitGap('megapixels', limits));
    const { wasmUrl } = ASSET_FOLDERS;
    core.WasmImage.setOptions({ getHandler: () => assetHandler, useWasm: true, useWorkerFetch: false, wasmUrl });
    const lost = watchForLoss();
    stream.reset();
    // A turned picture is decoded twice, and pdf.js reads the JPEG 2000 header from wherever it left off.
    if (lastFilterOf(stream) === 'JPXDecode') stream.stream?.reset();
    const decoded = stream.dict.get('IM', 'ImageMask')
      ? fromStencil(await core.PDFImage.createMask({ image: stream }))
      : await new core.PDFImage({
          xref,
          res: resources,
          image: stream,
          pdfFunctionFactory: new core.PDFFunctionFactory({ xref }),
          globalColorSpaceCache: new core.GlobalColorSpaceCache(),
          localColorSpaceCache: new core.LocalColorSpaceCache(),
        }).createImageData(true);
    if (lost() || !decoded.data) throw new Error('the picture did not decode');
    return { width: decoded.width, height: decoded.height, data: decoded.data };
  };
}

/** pdf.js gives no data for a stencil of one painted pixel. */
function fromStencil({ width = 1, height = 1, data: bits = Uint8Array.of(0) }: Partial<DecodedImage>): DecodedImage {
  const data = new Uint8Array(width * height * 4).fill(255);
  const rowBytes = (width + 7) >> 3;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      if (!((bits[y * rowBytes + (x >> 3)] ?? 255) & (128 >> (x & 7)))) data[at] = data[at + 1] = data[at + 2] = 0;
    }
  }
  return { width, height, data };
}
