// Starts browsers, for the tests and the benchmark.
import {execFileSync} from 'node:child_process';
import {createRequire} from 'node:module';

export const build = process.env.WEFT_BUILD_DIR;
// The scripts install package.json there.
export const require = createRequire(`${build}/npm/`);
const puppeteer = require('puppeteer-core');

/** Starts `chromium` or `firefox-esr`. All but loopback goes to a proxy at `port`, the caller's own server, and so nowhere. */
export function startBrowser(name, port, {args = [], ...options} = {}) {
    const particular = name === 'chromium' ? {
        args: [
            '--disable-gpu', '--disable-quic', '--disable-component-update', `--proxy-server=127.0.0.1:${port}`,
            ...(process.getuid() === 0 ? ['--no-sandbox'] : []), ...args
        ],
    } : {
        browser: 'firefox',
        extraPrefsFirefox: {
            'network.proxy.type': 1,
            'network.proxy.http': '127.0.0.1',
            'network.proxy.http_port': port,
            'network.proxy.ssl': '127.0.0.1',
            'network.proxy.ssl_port': port,
            'network.proxy.failover_direct': false,
            'network.proxy.allow_bypass': false,
        },
    };
    const executablePath = execFileSync('sh', ['-c', `command -v ${name}`], {encoding: 'utf8'}).trim();
    return puppeteer.launch(
        {executablePath, timeout: 120000, defaultViewport: {width: 640, height: 360}, ...particular, ...options});
}
