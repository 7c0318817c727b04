// Downloads the game, runs it, and says why if it cannot.

/** A failure with a sentence for the player, and its cause for the game's maker. */
class Failure {
    constructor(sentence, cause = '') {
        this.sentence = sentence;
        this.cause = cause;
    }
}

function checkBrowser() {
    const advice = 'Use Chrome or Edge 95, Firefox 100, Safari 16.4, or anything newer.';
    if (typeof WebAssembly !== 'object') {
        throw new Failure('This browser cannot run the game: WebAssembly is missing or turned off.', advice);
    }
    // A module whose one function has a local of type v128.
    const simd = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];
    if (!WebAssembly.validate(new Uint8Array(simd))) {
        throw new Failure('This browser cannot run the game: it has no WebAssembly SIMD.', advice);
    }
    if (!WebAssembly.Tag) throw new Failure('This browser cannot run the game: it has no WebAssembly exceptions.', advice);
    if (home.protocol === 'file:') {
        throw new Failure('The game must be opened from a web server, and not as a file.', 'In its project: ./run web');
    }
}

/** Sizes come from the manifest, since a server that compresses does not say them. */
async function download({name, size, version}, onBytes) {
    const bytes = new Uint8Array(size);
    if (size === 0) return bytes;
    try {
        const response = await fetch(new URL(`${encodeURIComponent(name)}?v=${version}`, home));
        if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
        const reader = response.body.getReader();
        let received = 0;
        for (let part; !(part = await reader.read()).done; received += part.value.length) {
            if (received + part.value.length > size) throw new Error(`it is longer than its ${size} bytes`);
            bytes.set(part.value, received);
            onBytes(part.value.length);
        }
        if (received < size) throw new Error(`only ${received} of its ${size} bytes came`);
        return bytes;
    } catch (error) {
        throw new Failure(
            'The game could not be downloaded. Check your connection, and try again.', `${name}: ${error.message}`);
    }
}

/** Runs `main` to its end, and throws unless that is a good one. */
async function run(switcher, code, assets) {
    const complaints = [];
    const stopped = (...causes) => new Failure('The game has stopped with an error.', causes.join('\n'));
    let exports, refuse;
    const program = await Promise.race([
        new Promise((_, reject) => refuse = reject),
        createProgram({
            page,
            thisProgram: manifest.name,
            printErr(line) {
                console.error(line);
                if (complaints.push(line) > 5) complaints.shift();
            },
            preRun: [({FS, ENV}) => {
                Object.assign(ENV, JSON.parse(root.dataset.environment ?? '{}'));
                mountFiles(FS, assets);
            }],
            instantiateWasm(imports, receive) {
                imports.env.weft_page_wait = switcher.suspending(wait);
                WebAssembly.instantiate(code, imports).then(({instance, module}) => {
                    exports = instance.exports;
                    receive(instance, module);
                }).catch(refuse);
            },
        }),
    ]).catch(error => {
        throw stopped(...complaints, error.message ?? 'an exception was thrown before main');
    });

    const values = [manifest.name, ...JSON.parse(root.dataset.arguments ?? '[]')].map(program.stringToNewUTF8);
    const argv = exports.malloc(4 * (values.length + 1));
    new Uint32Array(exports.memory.buffer, argv, values.length + 1).set([...values, 0]);

    showState('running');
    if (window === top) takeKeyboard();
    let status;
    try {
        status = await switcher.run(exports, exports.__main_argc_argv ?? exports.main, [values.length, argv]);
    } catch (error) {
        if (error instanceof WebAssembly.Exception) throw stopped(program.getExceptionMessage(error).filter(Boolean).join(': '));
        if (error.name !== 'ExitStatus') throw stopped(...complaints, error);
        status = error.status;
    }
    if (status !== 0) throw stopped(...complaints, `Its exit code is ${status}.`);
}

async function start() {
    const button = textContent => makeElement('button', {textContent, onclick: () => location.reload()});
    try {
        checkBrowser();
        const switcher = chooseStackSwitcher();
        const files = [switcher.file, manifest.data];
        const bar = makeElement('progress', {max: files[0].size + files[1].size, value: 0, ariaLabel: 'Loading'});
        showState('loading', makeElement('p', {}, 'Loading…'), bar);
        await run(switcher, ...await Promise.all(files.map(file => download(file, count => bar.value += count))));
        showState('ended', makeElement('p', {}, 'The game has ended.'), button('Play again'));
    } catch (error) {
        const {sentence, cause} = error instanceof Failure ? error : new Failure('The game could not start.', `${error}`);
        console.error(`weft: ${sentence} ${cause}`);
        showState('failed', makeElement('p', {}, sentence), makeElement('pre', {}, cause), button('Try again'));
    }
    page.close();
}
