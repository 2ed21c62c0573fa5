// Draws invented names into pictures that are hard to read, to measure the recall of OCR. A seed gives the same set.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, GlobalFonts, loadImage } from '@napi-rs/canvas';

const FONT_FOLDERS = ['node_modules/pdfjs-dist/standard_fonts', '/usr/share/fonts/truetype/dejavu'];
const WORDS = 'the invoice for was sent to and paid by account order from status open on with report team'.split(' ');
const PICTURES_OF_A_KIND = 10;
const NAMES_IN_A_PICTURE = 5;

/** Writes the pictures, with photographs as grounds, and returns the name and kind of each text drawn. */
export async function drawHardPictures(folder, { names, photographs, seed }) {
  const dice = createHash('shake256', { outputLength: 1 << 16 })
    .update(seed)
    .digest()
    .values();
  const between = (least, most) => least + (dice.next().value / 256) * (most - least);
  const pick = (choices) => choices[Math.floor(between(0, choices.length))];
  const fonts = FONT_FOLDERS.flatMap((fonts) =>
    readdirSync(fonts)
      .filter((file) => /^(Liberation|DejaVuS).*\.ttf$/.test(file))
      .map((file) => GlobalFonts.registerFromPath(join(fonts, file), file.slice(0, -4)) && file.slice(0, -4)),
  );
  const words = (count) => Array.from({ length: count }, () => pick(WORDS)).join(' ');
  const grey = (level) => `rgb(${level} ${level} ${level})`;

  function write(pen, text, { x, y, size, ink, panel, degrees = 0, blur = 0, isUnderlined = false }) {
    pen.save();
    pen.translate(x, y);
    pen.rotate((degrees * Math.PI) / 180);
    pen.font = `${size}px "${pick(fonts)}"`;
    if (blur) pen.filter = `blur(${blur}px)`;
    const { width } = pen.measureText(text);
    pen.fillStyle = panel ?? 'transparent';
    pen.fillRect(-width / 2 - size / 3, -1.1 * size, width + size / 1.5, 1.55 * size);
    pen.fillStyle = ink;
    pen.fillText(text, -width / 2, 0);
    if (isUnderlined) pen.fillRect(-width / 2, 1, width, 1);
    pen.restore();
  }

  const light = () => pick(['white', 'white', '#ffe14d', '#ff9a3c', '#dff']);
  const sign = () =>
    pick([
      { ink: 'white', panel: '#17603a' },
      { ink: '#333', panel: '#d8d4c8' },
      { ink: '#fd3', panel: '#333' },
    ]);
  const kinds = {
    'caption on a photograph': {
      isPhotograph: true,
      style: () => ({ size: between(18, 60), ink: pick([light(), light(), 'black']) }),
    },
    'sign in a photograph': {
      isPhotograph: true,
      style: () => ({ ...sign(), size: between(14, 40), degrees: between(-25, 25), blur: between(0.3, 1.1) }),
    },
    'watermark on a photograph': {
      isPhotograph: true,
      style: () => ({ size: between(20, 60), ink: `rgb(255 255 255 / ${between(0.3, 0.7)})` }),
    },
    'small label in a large photograph': {
      isPhotograph: true,
      scale: 2.4,
      count: 4,
      style: () => ({ ...pick([sign(), { ink: light() }]), size: between(13, 30), degrees: pick([0, 0, -90, 8]) }),
    },
    'tiny text': {
      isProse: true,
      grounds: ['white', '#1e1e1e'],
      style: (ground) => ({
        size: between(9, 13),
        ink: ground === 'white' ? pick(['#222', '#777', '#06c']) : '#aaa',
        isUnderlined: between(0, 1) < 0.3,
      }),
    },
    'faint text': {
      isProse: true,
      grounds: ['white'],
      style: () => ({ size: between(12, 24), ink: grey(between(205, 242)) }),
    },
    'turned text': {
      grounds: ['white', '#234'],
      style: () => ({ size: between(11, 18), ink: '#e55', degrees: between(-180, 180) }),
    },
    'poor scan': {
      isProse: true,
      isGrainy: true,
      grounds: ['#e8e4d8'],
      style: () => ({
        size: between(15, 26),
        ink: grey(between(30, 130)),
        degrees: between(-2, 2),
        blur: between(0.5, 1.2),
      }),
    },
  };

  mkdirSync(folder, { recursive: true });
  const drawn = [];
  for (const [
    kind,
    { isPhotograph, isProse, isGrainy, grounds, style, scale = 1, count = PICTURES_OF_A_KIND },
  ] of Object.entries(kinds)) {
    for (let number = 0; number < count; number++) {
      const canvas = createCanvas(1100 * scale, 800 * scale);
      const { width, height } = canvas;
      const pen = canvas.getContext('2d');
      const ground = isPhotograph ? await loadImage(pick(photographs)) : pick(grounds);
      if (isPhotograph) pen.drawImage(ground, 0, 0, width, height);
      else {
        pen.fillStyle = ground;
        pen.fillRect(0, 0, width, height);
      }
      for (let row = 0; row < NAMES_IN_A_PICTURE; row++) {
        const name = names[drawn.length];
        const at = { x: between(0.35, 0.65) * width, y: ((row + 0.7) * height) / (NAMES_IN_A_PICTURE + 0.3) };
        write(pen, isProse ? `${words(3)} ${name} ${words(2)}` : name, { ...at, ...style(ground) });
        drawn.push({ name, kind });
      }
      if (isGrainy) addGrain(pen, width, height, `${seed} ${number}`);
      const isJpeg = isPhotograph || isGrainy || (kind === 'tiny text' && number % 3 === 0);
      const file = `${kind.replaceAll(' ', '-')}-${number}.${isJpeg ? 'jpg' : 'png'}`;
      writeFileSync(join(folder, file), isJpeg ? await canvas.encode('jpeg', 80) : await canvas.encode('png'));
    }
  }
  return drawn;
}

function addGrain(pen, width, height, seed) {
  const image = pen.getImageData(0, 0, width, height);
  const grain = createHash('shake128', { outputLength: width * height })
    .update(seed)
    .digest();
  for (let at = 0; at < image.data.length; at++) if (at % 4 < 3) image.data[at] += (grain[at >> 2] - 128) / 6;
  pen.putImageData(image, 0, 0);
}
