// A game's loop never returns to the browser, so its stack is put aside at each wait and taken up again.
//
// Where the browser has JavaScript Promise Integration (JSPI), it does that itself. Elsewhere the page loads a copy of the
// program that Binaryen's Asyncify has rewritten to unwind into a buffer and rewind from it. Both have the same imports.

const promiseIntegration = {
    file: manifest.program,
    suspending: waitFor => new WebAssembly.Suspending(waitFor),
    run: (exports, main, values) => WebAssembly.promising(main)(...values),
};

function asyncify() {
    const bufferBytes = 1 << 18;
    let exports, buffer, awaited;
    return {
        file: manifest.fallback,
        // The game calls this twice for each wait: to leave, and again as the last step of rewinding.
        suspending: waitFor => argument => {
            if (awaited) {
                awaited = undefined;
                exports.asyncify_stop_rewind();
            } else {
                awaited = waitFor(argument);
                new Uint32Array(exports.memory.buffer, buffer, 2).set([buffer + 8, buffer + bufferBytes]);
                exports.asyncify_start_unwind(buffer);
            }
        },
        async run(given, main, values) {
            exports = given;
            buffer = exports.malloc(bufferBytes);
            for (;;) {
                const result = main(...values);
                if (!awaited) return result;
                exports.asyncify_stop_unwind();
                await awaited;
                exports.asyncify_start_rewind(buffer);
            }
        },
    };
}

function chooseStackSwitcher() {
    return WebAssembly.Suspending && WebAssembly.promising ? promiseIntegration : asyncify();
}
