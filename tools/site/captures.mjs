// Runs the native programs with no display, for their pictures and their output.
import {execFileSync} from 'node:child_process';
import {mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';

import {read, root} from './catalog.mjs';

/**
 * @typedef {object} Capture
 * @property {Buffer} [picture] A game's frame, or the first picture that a tool wrote.
 * @property {{printed: string, files: Map<string, Buffer>}} [output] Only from a program that has no game loop.
 */

/**
 * Runs it in a scratch folder that looks like `examples`.
 * @param {string} name @param {string[]} args @param {Record<string, string>} variables
 */
function run(name, args, variables) {
    const folder = mkdtempSync(join(tmpdir(), 'weft-site-'));
    try {
        for (const entry of readdirSync(join(root, 'examples')))
            symlinkSync(join(root, 'examples', entry), join(folder, entry));
        const env = {WEFT_DISPLAY: 'headless', WEFT_BACKEND: 'cpu', ...variables};
        const program = join(root, 'build/release/bin', name);
        const printed = execFileSync(program, args, {cwd: folder, env, encoding: 'utf8', timeout: 120_000});
        const written = readdirSync(folder, {withFileTypes: true}).filter(entry => entry.isFile());
        return {printed, files: new Map(written.map(file => [file.name, readFileSync(join(folder, file.name))]))};
    } finally {
        rmSync(folder, {recursive: true});
    }
}

/** @param {import("./catalog.mjs").Program} example @returns {Capture} */
export function captureExample({target, sources}) {
    if (/\.run\(/.test(read(sources[0])))
        return {picture: run(target, [], {WEFT_TICKS: '45', WEFT_SCREENSHOT: 'frame.png'}).files.get('frame.png')};
    const output = run(target, [], {});
    return {picture: [...output.files].find(([name]) => name.endsWith('.png'))?.[1], output};
}

/** @param {import("./catalog.mjs").Program} page @returns {Capture} */
export function captureTourPage({name}) {
    return {picture: run('weft', ['demo', '--bare', '--page', name, '--pictures', '.'], {}).files.get(`${name}.png`)};
}
