// The keyboard, text, the mouse, fingers and gamepads in a page.
import assert from 'node:assert/strict';
import test from 'node:test';

import {addPage, build, forProbe, launch, logged, newTab, order, pageFor, passTicks, publish, screenshots, until} from './kit.mjs';

const game = publish(`${build}/package/probe-web`);
const chromium = await launch('chromium');
const longPage = addPage(
    game, `<body style="margin: 0; height: 5000px"><div id="weft" style="width: 320px"></div><input>
    <script src="probe.js"></script>`);

async function open(t, address = game, ...before) {
    const tab = await newTab(t, chromium, forProbe, ...before);
    await tab.goto(address);
    await passTicks(tab);
    return tab;
}

const linesOf = (tab, kind) =>
    tab.evaluate(start => probe.log.filter(line => line.startsWith(start)).map(line => line.slice(start.length)), `${kind} `);

test('keys have their names, and do not scroll the page', async t => {
    const tab = await open(t, longPage);
    const names = {
        KeyQ: 'Q', Digit0: 'Digit0', ArrowDown: 'Down', Space: 'Space', PageDown: 'PageDown', End: 'End', Tab: 'Tab',
        Equal: 'Equals', Backquote: 'Grave', BracketLeft: 'LeftBracket', Quote: 'Apostrophe', ControlRight: 'RightCtrl',
        ShiftLeft: 'LeftShift', MetaLeft: 'LeftSuper', NumpadAdd: 'KeypadPlus', NumpadEnter: 'KeypadEnter', F2: 'F2'
    };
    for (const [code, name] of Object.entries(names)) {
        await tab.keyboard.press(code);
        await logged(tab, `released ${name}`);
    }
    assert.deepEqual(await linesOf(tab, 'pressed'), Object.values(names));
    assert.equal(await tab.evaluate(() => scrollY), 0);
});

test("a page's own field keeps its keys", async t => {
    const tab = await open(t, longPage);
    await tab.type('input', 'a b');
    await passTicks(tab);
    assert.equal(await tab.$eval('input', field => field.value), 'a b');
    assert.deepEqual(await linesOf(tab, 'pressed'), []);
});

test('text comes only when asked for, from keys and from an input method', async t => {
    const tab = await open(t, longPage);
    await tab.keyboard.type('no');
    await order(tab, 'type');
    await tab.keyboard.type('A b');
    const session = await tab.createCDPSession();
    await session.send('Input.imeSetComposition', {text: 'にほ', selectionStart: 2, selectionEnd: 2});
    await session.send('Input.insertText', {text: '日本'});
    await tab.keyboard.sendCharacter('🦊');
    await tab.keyboard.press('Backspace');
    await logged(tab, 'released Backspace');
    await passTicks(tab);
    assert.equal((await linesOf(tab, 'typed')).join(''), 'A b日本🦊');
    assert.equal((await linesOf(tab, 'pressed')).filter(name => name === 'Backspace').length, 1);
    assert.equal(await tab.evaluate(() => scrollY), 0);
});

test('the mouse is in viewport pixels, and a button let go outside is released', async t => {
    const tab = await open(t, longPage);
    await tab.setViewport({width: 640, height: 360, deviceScaleFactor: 2});
    await until(tab, () => probe.width === 640);
    await tab.mouse.move(52, 27);
    await until(tab, () => probe.mouseX === 10 && probe.mouseY === 5);
    await tab.mouse.wheel({deltaY: 400});
    await until(tab, () => probe.wheel < 0);
    await tab.mouse.down();
    await tab.mouse.down({button: 'right'});
    await logged(tab, 'pressed MouseRight');
    await tab.mouse.move(500, 300);
    await tab.mouse.up({button: 'right'});
    await tab.mouse.up();
    await logged(tab, 'released MouseLeft');
    await until(tab, () => probe.mouseX === -1);
    assert.deepEqual((await linesOf(tab, 'released')).sort(), ['MouseLeft', 'MouseRight']);
    assert.equal(await tab.evaluate(() => scrollY), 0);
});

test('several fingers are followed', async t => {
    const tab = await open(t);
    const first = await tab.touchscreen.touchStart(100, 100);
    const second = await tab.touchscreen.touchStart(200, 100);
    await second.move(300, 120);
    await until(tab, () => probe.touches === 2 && probe.touchX === 30);
    await first.end();
    await second.end();
    await until(tab, () => probe.touches === 0);
});

test('on-screen controls press actions', async t => {
    const tab = await open(t, addPage(game, pageFor('probe', `data-arguments='["controls"]'`)));
    await tab.touchscreen.tap(320, 100);
    await passTicks(tab, 30);
    await tab.screenshot({path: `${screenshots}/touch-controls.png`});
    await tab.touchscreen.touchStart(130, 270);
    await until(tab, () => probe.directionX === 1);
    await tab.touchscreen.touchStart(570, 290);
    await logged(tab, 'pressed fire');
});

test('a gamepad connects, steers, rumbles and goes', async t => {
    // No browser lets a test plug one in.
    const tab = await open(t, game, () => navigator.getGamepads = () => [null, globalThis.gamepad]);
    await tab.evaluate(() => {
        globalThis.gamepad = {
            index: 1,
            connected: true,
            axes: [-1, 0, 0, 0],
            buttons: Array.from({length: 17}, (_, index) => ({pressed: index === 9, value: index === 7 ? 0.9 : 0})),
            vibrationActuator: {playEffect: async (_, effect) => probe.effect = effect},
        };
    });
    await until(tab, () => probe.pad === 1 && probe.directionX === -1);
    assert.deepEqual(await linesOf(tab, 'pressed'), ['PadStart', 'PadLeftStickLeft', 'PadRightTrigger']);
    await order(tab, 'rumble');
    await logged(tab, 'rumbled yes');
    assert.deepEqual(await tab.evaluate(() => probe.effect), {duration: 200, strongMagnitude: 0.5, weakMagnitude: 1});
    await tab.evaluate(() => globalThis.gamepad = null);
    await until(tab, () => probe.pad === 0 && probe.directionX === 0);
});
