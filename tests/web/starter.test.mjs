// A new project, packaged and served as its maker would.
import assert from 'node:assert/strict';
import {execFileSync, spawn} from 'node:child_process';
import fs from 'node:fs';
import {createInterface} from 'node:readline';
import test from 'node:test';

import {decodePng, downloadSizes, launch, native, newTab, publish, reach, scratch, screenshots, until} from './kit.mjs';

const project = `${scratch}/my projects/firefly`, folder = `${project}/build/package/firefly-web`;
const run = (program, ...words) => execFileSync(program, words, {encoding: 'utf8', stdio: 'pipe'});
fs.mkdirSync(`${scratch}/my projects`);
run(`${native}/weft`, 'new', project);
run(`${project}/run`, 'package', 'web');
const chromium = await launch('chromium');

test('its download is at most 1 MB, and it carries its notices', t => {
    const sizes = downloadSizes(folder, 'firefly');
    t.diagnostic(`gzipped, without assets: ${sizes[0]} bytes, or ${sizes[1]} with no JSPI`);
    assert.ok(Math.max(...sizes) <= 1e6);
    for (const library of ['weft', 'emscripten', 'musl', 'libcxx', 'highway', 'libpng', 'zlib', 'nlohmann-json']) {
        assert.notDeepEqual(fs.readdirSync(`${folder}/licenses/${library}`), []);
    }
});

test('its zip has index.html at the top, and plays with its own shader', async t => {
    fs.mkdirSync(`${scratch}/unzipped`);
    run('cmake', '-E', 'chdir', `${scratch}/unzipped`, 'cmake', '-E', 'tar', 'xf', `${folder}.zip`);
    const tab = await newTab(t, chromium);
    await tab.goto(publish(`${scratch}/unzipped`));
    await reach(tab, 'running');
    await until(tab, () => document.querySelector('canvas').width === 640);
    const {data} = decodePng(await tab.screenshot({path: `${screenshots}/starter.png`}));
    const greenAt = (x, y) => data[4 * (y * 640 + x) + 1];
    // The lantern's shader scales the ground's green by 1.15 beside the hero, and by 0.22 far away.
    const lit = Math.round(0x7a * 1.15);
    assert.deepEqual([greenAt(345, 180), greenAt(5, 5)], [lit, Math.round(0x7a * 0.22)]);
    await tab.keyboard.down('ArrowRight');
    await until(tab, green => document.querySelector('canvas').getContext('2d').getImageData(620, 150, 1, 1).data[1] === green, lit);
});

test("./run web serves it, on the game's own page", async t => {
    fs.mkdirSync(`${project}/page`);
    fs.writeFileSync(`${project}/page/style.css`, '#weft { width: 480px }');
    fs.writeFileSync(
        `${project}/page/index.html`,
        '<!doctype html><script src="firefly.js"></script><link rel="stylesheet" href="style.css"><h1>Mine</h1><div id="weft"></div>');
    const list = `${project}/CMakeLists.txt`;
    fs.writeFileSync(list, fs.readFileSync(list, 'utf8').replace('ASSETS assets', '$& PAGE page'));

    const server = spawn(`${project}/run`, ['web'], {env: {...process.env, PORT: '0'}, detached: true, stdio: ['ignore', 'pipe', 'inherit']});
    t.after(() => process.kill(-server.pid, 'SIGINT'));
    let address;
    for await (const line of createInterface(server.stdout)) {
        if ((address = /http:\S+/.exec(line)?.[0])) break;
    }
    const tab = await newTab(t, chromium);
    await tab.goto(address);
    await reach(tab, 'running');
    await until(tab, () => document.querySelector('canvas').width === 480 && document.querySelector('h1').innerText === 'Mine');
});
