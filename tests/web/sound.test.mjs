// What a page's sound output holds.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';

import {addPage, build, forProbe, launch, newTab, pageFor, passTicks, publish, source, until} from './kit.mjs';

const tone = addPage(publish(`${build}/package/probe-web`), pageFor('probe', `data-arguments='["tone"]'`));
const chromium = await launch('chromium', {args: ['--autoplay-policy=document-user-activation-required']});

/** The browser renders one second of sound in step with the frames, so that no load changes it. Frame 30 takes 128 ms. */
function renderInStep() {
    const length = 48000;
    let context, reached = 0, frames = 0;
    globalThis.AudioContext = class extends OfflineAudioContext {
        state = 'running';
        baseLatency = 0;
        constructor({sampleRate}) {
            context = super({numberOfChannels: 2, length, sampleRate});
        }
    };
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = async frame => {
        if (reached >= length) return;
        const started = reached > 0;
        reached += ++frames === 30 ? 6144 : 768;
        const paused = reached < length && context.suspend(reached / context.sampleRate);
        if (started) context.resume();
        else context.startRendering().then(buffer => globalThis.heard = [0, 1].map(side => [...buffer.getChannelData(side)]));
        await paused;
        request(frame);
    };
}

test('a tone has no seam between frames, and no click at a stall', async t => {
    const tab = await newTab(t, chromium, forProbe, renderInStep);
    await tab.goto(tone);
    const [left, right] = await (await until(tab, () => globalThis.heard)).jsonValue();
    assert.ok(right.every(sample => sample === 0));

    const turn = 2 * Math.PI * 1000 / 48000;
    for (const [from, to] of [[1000, 23000], [30000, 48000]]) {
        // Two samples fix a sine of that pitch.
        const sine = n => (left[from + 1] * Math.sin(turn * n) - left[from] * Math.sin(turn * (n - 1))) / Math.sin(turn);
        assert.ok(Math.abs(Math.hypot(sine(0), sine(12)) - 0.5) < 1e-4);
        assert.equal(left.slice(from, to).findIndex((sample, n) => Math.abs(sample - sine(n)) > 1e-4), -1);
    }
    assert.ok(left.slice(25000, 28000).every(sample => sample === 0));
    // A sine's second difference is turn^2 of it, and each corner of a 4 ms fade adds a 192nd.
    const bends = left.slice(2).map((sample, n) => Math.abs(sample - 2 * left[n + 1] + left[n]));
    assert.equal(bends.findIndex(bend => bend > 0.5 * (turn ** 2 + 2 / 192)), -1);
});

test('with no Web Audio, a game runs on', async t => {
    const tab = await newTab(t, chromium, forProbe, () => delete globalThis.AudioContext);
    await tab.goto(tone);
    await passTicks(tab, 10);
});

/** Puts an analyser before the speakers, and says the context's state after 30 frames. */
function listenIn() {
    const {connect} = AudioNode.prototype;
    AudioNode.prototype.connect = function(to) {
        if (to instanceof AudioDestinationNode) {
            connect.call(this, globalThis.analyser = new AnalyserNode(to.context, {fftSize: 512}));
            (async () => {
                for (let count = 0; count < 30; ++count) await new Promise(requestAnimationFrame);
                console.log(`sound is ${to.context.state}`);
            })();
        }
        return connect.call(this, to);
    };
}

/** The best correlation of what is playing with any place in `music`, if that is all but 1. */
function matches(music) {
    const heard = new Float32Array(analyser.fftSize);
    analyser.getFloatTimeDomainData(heard);
    const power = Math.hypot(...heard);
    let best = 0;
    for (let start = 0; power > 0.1 && start + heard.length <= music.length; ++start) {
        let product = 0, squares = 0;
        for (let n = 0; n < heard.length; ++n) {
            product += heard[n] * music[start + n];
            squares += music[start + n] ** 2;
        }
        if (squares > 0) best = Math.max(best, product / Math.sqrt(squares) / power);
    }
    return best > 0.999 && best;
}

test("the platformer is silent until the first key, and then plays its title's music", async t => {
    const tab = await newTab(t, chromium, listenIn);
    // A script that a test runs counts as the player's input, so none runs before the key.
    const said = new Promise(resolve => tab.on('console', line => line.text().startsWith('sound is') && resolve(line.text())));
    await tab.goto(publish(`${build}/package/wick-web`));
    assert.equal(await said, 'sound is suspended');
    await tab.keyboard.press('q');

    // The browser's own decoder is the reference. The analyser hears the mean of the two sides.
    const music = await tab.evaluateHandle(async text => {
        const buffer = await analyser.context.decodeAudioData(Uint8Array.fromBase64(text).buffer);
        const last = buffer.getChannelData(buffer.numberOfChannels - 1);
        return buffer.getChannelData(0).map((sample, n) => sample + last[n]);
    }, fs.readFileSync(`${source}/examples/platformer/assets/sounds/dusk.ogg`, 'base64'));
    const likeness = await until(tab, matches, music);
    t.diagnostic(`correlation with dusk.ogg: ${await likeness.jsonValue()}`);
});
