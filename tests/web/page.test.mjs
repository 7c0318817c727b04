// A game in a page: its loop, its canvas, its files, and what the player is told.
import assert from 'node:assert/strict';
import test from 'node:test';

import {addPage, build, decodePng, forProbe, launch, logged, newTab, order, pageFor, passTicks, publish, reach, screenshots, until, withoutJspi} from './kit.mjs';

const game = publish(`${build}/package/probe-web`);
const chromium = await launch('chromium');
const inMode = mode => addPage(game, pageFor('probe', `data-arguments='["${mode}"]'`));

async function open(t, address = game, ...before) {
    const tab = await newTab(t, chromium, forProbe, ...before);
    await tab.goto(address);
    await reach(tab, 'running');
    await passTicks(tab);
    return tab;
}

const log = tab => tab.evaluate(() => probe.log);
const fetched = tab => tab.evaluate(() => performance.getEntriesByType('resource').map(({name}) => name).join());

for (const [how, before] of [['with JSPI', []], ['with Asyncify', [withoutJspi]]]) {
    test(`${how}, main keeps its locals, catches across frames, and returns`, async t => {
        const tab = await open(t, inMode('catch'), ...before);
        assert.equal((await fetched(tab)).includes('asyncify'), before.length > 0);
        await order(tab, 'throw');
        await passTicks(tab);
        await order(tab, 'quit');
        assert.match(await reach(tab, 'ended'), /has ended/);
        assert.deepEqual(
            await log(tab), ['asset found', 'save ', 'caught the bridge <b>fell</b>', 'returned catch', 'destroyed locals']);
    });

    test(`${how}, a loop that never presents still gets its key`, async t => {
        const tab = await open(t, inMode('own-loop'), ...before);
        assert.equal(await tab.evaluate(() => probe.width), undefined);
        await tab.keyboard.press('Space');
        await until(tab, () => probe.width === 640);
    });

    for (const [name, message] of [['throw', /weft::Error: the bridge <b>fell<\/b>/], ['fail', /no such level\n.* 3/], ['crash', /unreachable/]]) {
        test(`${how}, the page says why the game stopped: ${name}`, async t => {
            const tab = await open(t, game, ...before);
            await order(tab, name);
            assert.match(await reach(tab, 'failed'), message);
            await tab.screenshot({path: `${screenshots}/${name}.png`});
        });
    }
}

/** The probe draws 64 columns in two colours. Each must be a whole, equal number of the display's pixels wide. */
async function expectCrisp(tab, width, height) {
    await until(tab, (w, h) => probe.width === w && probe.height === h, width, height);
    await passTicks(tab);
    const picture = decodePng(await tab.screenshot());
    assert.deepEqual([picture.width, picture.height], [width, height]);
    const scale = Math.floor(Math.min(width / 64, height / 36)), left = (width - 64 * scale) >> 1;
    const colorAt = x => picture.data.readUIntBE(4 * ((height >> 1) * width + x), 3);
    const expected = x => x < left || x >= left + 64 * scale ? 0 : Math.floor((x - left) / scale) % 2 ? 0x0000ff : 0xff8000;
    assert.deepEqual(Array.from({length: width}, (_, x) => colorAt(x)), Array.from({length: width}, (_, x) => expected(x)));
}

test('the canvas follows the size and the pixel ratio, and stays crisp', async t => {
    const tab = await open(t);
    for (const [width, height, ratio] of [[640, 360, 1], [333, 411, 1], [400, 300, 1.25], [402, 250, 1.5], [390, 300, 3]]) {
        await tab.setViewport({width, height, deviceScaleFactor: ratio});
        await expectCrisp(tab, width * ratio, height * ratio);
    }
});

test('fullscreen waits for the player, and the canvas follows it', async t => {
    const tab = await open(t, addPage(game, '<div id="weft" style="width: 320px"></div><script src="probe.js"></script>'));
    assert.deepEqual(await tab.evaluate(() => [probe.width, probe.height, document.title]), [320, 180, 'Probe']);
    await order(tab, 'fullscreen');
    await tab.keyboard.press('a');
    await until(tab, () => probe.fullscreen === 1 && probe.width === innerWidth && probe.height === innerHeight);
    await tab.keyboard.press('F11');
    await until(tab, () => probe.fullscreen === 0 && probe.width === 320);
});

test('a hidden tab pauses, and comes back with no burst and no stuck key', async t => {
    // Frames come only when asked for, 16 ms apart on the page's clock, so that no load changes the count.
    const tab = await open(t, game, () => {
        globalThis.clock = 0;
        performance.now = () => clock;
        const request = requestAnimationFrame;
        globalThis.requestAnimationFrame = frame => request(() => frame(clock += 1000 / 60));
    });
    await until(tab, () => probe.refreshHz === 60);
    await tab.keyboard.down('ArrowRight');
    await until(tab, () => probe.directionX === 1);
    const other = await tab.browserContext().newPage();
    await other.bringToFront();
    await until(tab, () => document.hidden);
    const ticks = await tab.evaluate(() => (clock += 5000, probe.ticks));
    await other.evaluate(() => new Promise(done => setTimeout(done, 300)));
    assert.equal(await tab.evaluate(() => probe.ticks), ticks);
    await tab.bringToFront();
    await passTicks(tab, 10);
    assert.equal(await tab.evaluate(() => probe.directionX), 0);
    assert.ok(await tab.evaluate(() => probe.mostTicksInAFrame) <= 2);
});

test('settings and saves outlast a reload, in the format of every platform', async t => {
    const tab = await open(t);
    await order(tab, 'count');
    await order(tab, 'save');
    await passTicks(tab);
    const stored = await tab.evaluate(() => ({...localStorage}));
    assert.deepEqual(JSON.parse(stored['weft:/user/Probe/settings.json']), {version: 1, settings: {count: 1}});
    assert.equal(Object.keys(stored).length, 2);
    await tab.reload();
    await until(tab, () => probe.count === 1);
    await logged(tab, 'save level é');
    await order(tab, 'unsave');
    await passTicks(tab);
    await tab.reload();
    await logged(tab, 'save ');
});

test('damaged settings are kept aside', async t => {
    const tab = await open(t, game, () => localStorage['weft:/user/Probe/settings.json'] = '{"settings": ');
    assert.deepEqual(await tab.evaluate(() => ({...localStorage})), {'weft:/user/Probe/settings.json.damaged': '{"settings": '});
});

test('a game plays in a frame of another site, whose storage is blocked', async t => {
    const portal = addPage(game, `<iframe sandbox="allow-scripts allow-same-origin" src="${game}" width="320" height="180"></iframe>`);
    const tab = await newTab(t, chromium, forProbe, () => Object.defineProperty(globalThis, 'localStorage', {
        get() {
            throw new DOMException('denied', 'SecurityError');
        }
    }));
    await tab.goto(portal.replace('localhost', '127.0.0.1'));
    const frame = await tab.waitForFrame(game);
    await reach(frame, 'running');
    await order(frame, 'count');
    await until(frame, () => probe.count === 1 && probe.width === 320);
    await tab.mouse.click(100, 100);
    await logged(frame, 'released MouseLeft');
    await tab.keyboard.press('x');
    await logged(frame, 'pressed X');
});

async function openAnswering(t, file, answer) {
    const tab = await newTab(t, chromium, forProbe);
    await tab.setRequestInterception(true);
    tab.on('request', request => request.url().includes(`/${file}?`) ? answer(request) : request.continue());
    await tab.goto(game);
    return tab;
}

test('a bar shows how much has come', async t => {
    const {promise: held, resolve} = Promise.withResolvers();
    const tab = await openAnswering(t, 'probe.data', resolve);
    await until(tab, () => document.querySelector('progress')?.position > 0.9);
    assert.ok(await tab.$eval('progress', bar => bar.position) < 1);
    await tab.screenshot({path: `${screenshots}/loading.png`});
    await (await held).continue();
    assert.equal(await reach(tab, 'running'), '');
});

test('a failed download is named', async t => {
    for (const [file, answer, cause] of [
             ['probe.wasm', request => request.respond({status: 404}), /probe.wasm: the server answered 404/],
             ['probe.wasm', request => request.respond({body: '<html>'}), /probe.wasm: only 6 of its/],
             ['probe.data', request => request.abort(), /probe.data: /],
    ]) {
        assert.match(await reach(await openAnswering(t, file, answer), 'failed'), cause);
    }
    const tab = await openAnswering(t, 'probe.js', request => request.abort());
    await until(tab, () => document.body.innerText.includes('could not be downloaded (probe.js)'));
});

test('a browser with no SIMD is told so', async t => {
    const tab = await newTab(t, chromium, () => WebAssembly.validate = bytes => !bytes.includes(123));
    await tab.goto(game);
    assert.match(await reach(tab, 'failed'), /no WebAssembly SIMD/);
});
