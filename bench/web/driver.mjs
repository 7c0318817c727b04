// Opens the benchmark's page in Chromium, and answers each line that bench/browser.cpp sends with one line.
import fs from 'node:fs';
import {createInterface} from 'node:readline';

import {serve} from '../../cmake/web/serve.mjs';
import {build, startBrowser} from '../../tests/web/browsers.mjs';

const folder = `${build}/bench/web`;
const {server, address} = await serve(folder, 0);
// Only an isolated page has a clock that is finer than a frame of `tiles`.
server.prependListener('request', (_, response) => {
    response.setHeader('Cross-Origin-Opener-Policy', 'same-origin');
    response.setHeader('Cross-Origin-Embedder-Policy', 'require-corp');
});
const browser = await startBrowser('chromium', server.address().port);
try {
    const [tab] = await browser.pages();
    await tab.goto(address);
    if (!await tab.evaluate(() => crossOriginIsolated)) throw new Error('the page has only a coarse clock');
    const page = await tab.evaluateHandle(() => import('./page.js'));

    for await (const line of createInterface({input: process.stdin})) {
        const [name, ...words] = line.split(' ');
        if (name === 'hardware') {
            console.log(`WebAssembly in ${await browser.version()}`);
            continue;
        }
        const answer = await page.evaluate((exported, called, given) => exported[called](...given), name, words);
        if (name === 'picture') fs.writeFileSync(`${folder}/picture.png`, answer.split(',')[1], 'base64');
        console.log(name === 'picture' ? `${folder}/picture.png` : answer);
    }
} finally {
    await browser.close();
    server.close();
}
