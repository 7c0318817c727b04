// The browser's half of the web workloads. bench/browser.cpp calls what this exports, with words for arguments.

/**
 * @typedef {object} Module See module.cpp.
 * @property {Int32Array<ArrayBuffer>} HEAP32
 * @property {(text: string) => number} stringToNewUTF8
 * @property {(name: number) => number} _openScene
 * @property {(frame: number) => number} _drawFrame
 * @property {(look: number) => number} _lookSide
 * @property {(look: number) => number} _lookPixels
 * @property {(frame: number) => number} _listDraws
 */
/** @typedef {{draw: (frame: number) => void, result: () => CanvasRenderingContext2D}} Way */

/** @type {Module} */
const weft = await (await import(new URL('module.js', import.meta.url).href)).default();
/** @type {Record<string, Way>} */
const ways = {};

/** @param {number} address @param {number} width @param {number} height */
const imageAt = (address, width, height) =>
    new ImageData(new Uint8ClampedArray(weft.HEAP32.buffer, address, 4 * width * height), width, height);

/** A canvas that is drawn on the CPU. @param {number} width @param {number} height @param {boolean} alpha */
function makeContext(width, height, alpha) {
    const canvas = Object.assign(document.createElement('canvas'), {width, height});
    const context = canvas.getContext('2d', {alpha, willReadFrequently: true});
    if (!context) throw new Error('there is no 2D canvas');
    context.imageSmoothingEnabled = false;
    return context;
}

/** @param {string} name */
export async function openScene(name) {
    const facts = weft._openScene(weft.stringToNewUTF8(name)) / 4;
    const [width, height, lookCount, background] = weft.HEAP32.subarray(facts, facts + 4);

    /** @param {(context: CanvasRenderingContext2D, frame: number) => void} paint @returns {Way} */
    function onCanvas(paint) {
        const context = makeContext(width, height, false);
        const draw = (/** @type {number} */ frame) => {
            paint(context, frame);
            // A canvas only records until something reads it.
            context.getImageData(0, 0, 1, 1);
        };
        return {draw, result: () => context};
    }

    /** @param {(context: CanvasRenderingContext2D, look: number, x: number, y: number) => void} put */
    const byDrawImage = put =>
        onCanvas((context, frame) => {
            if (background >= 0) {
                context.fillStyle = `#${background.toString(16).padStart(6, '0')}`;
                context.fillRect(0, 0, width, height);
            }
            const first = weft._listDraws(frame) / 4,
                list = weft.HEAP32;
            for (let i = first; list[i] >= 0; i += 3) put(context, list[i], list[i + 1], list[i + 2]);
        });

    const columns = 32,
        cell = 32;
    const sheet = makeContext(columns * cell, Math.ceil(lookCount / columns) * cell, true);
    /** @type {{bitmap: ImageBitmap, x: number, y: number, side: number}[]} */
    const looks = [];
    for (let look = 0; look < lookCount; ++look) {
        const side = weft._lookSide(look),
            x = (look % columns) * cell,
            y = Math.floor(look / columns) * cell;
        const image = imageAt(weft._lookPixels(look), side, side);
        sheet.putImageData(image, x, y);
        looks.push({bitmap: await createImageBitmap(image, {premultiplyAlpha: 'premultiply'}), x, y, side});
    }
    const atlas = await createImageBitmap(sheet.canvas);
    ways.bitmaps = byDrawImage((context, look, x, y) => context.drawImage(looks[look].bitmap, x, y));
    ways.atlas = byDrawImage((context, look, x, y) => {
        const from = looks[look];
        context.drawImage(atlas, from.x, from.y, from.side, from.side, x, y, from.side, from.side);
    });

    ways.shown = onCanvas((context, frame) =>
        context.putImageData(imageAt(weft._drawFrame(frame), width, height), 0, 0),
    );
    let pixels = 0;
    ways.drawn = {
        draw: frame => void (pixels = weft._drawFrame(frame)),
        result() {
            const context = makeContext(width, height, false);
            context.putImageData(imageAt(pixels, width, height), 0, 0);
            return context;
        },
    };
    return '';
}

/** @param {string} way @param {string} first @param {string} count @param {string} ms */
export function timeFrames(way, first, count, ms) {
    const times = [];
    for (const end = performance.now() + Number(ms); times.length < Number(count) || performance.now() < end;) {
        const start = performance.now();
        ways[way].draw(Number(first) + times.length);
        times.push(performance.now() - start);
    }
    return times.join(' ');
}

/** @param {string} way */
export const picture = way => ways[way].result().canvas.toDataURL();
