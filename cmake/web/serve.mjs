// node serve.mjs FOLDER: serves a folder to this machine alone, as a plain static host would, on the port in PORT or 8000.
import {realpathSync} from 'node:fs';
import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';
import path from 'node:path';
import {fileURLToPath} from 'node:url';

const types = {
    '.css': 'text/css',
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.svg': 'image/svg+xml',
    '.wasm': 'application/wasm',
};

/** Resolves to the listening server and its address. If `port` is taken, the next one that is free is used. */
export function serve(folder, port) {
    const server = createServer(async (request, response) => {
        try {
            const name = path.posix.normalize(decodeURIComponent(request.url.replace(/\?.*/, ''))).replace(/\/$/, '/index.html');
            if (!name.startsWith('/')) throw new URIError(name);
            const body = await readFile(path.join(folder, name));
            response.writeHead(200, {'Content-Type': types[path.extname(name)] ?? 'application/octet-stream', 'Cache-Control': 'no-cache'});
            response.end(body);
        } catch {
            response.writeHead(404).end('Not found');
        }
    });
    return new Promise((resolve, reject) => {
        server.on('error', error => error.code === 'EADDRINUSE' ? server.listen(++port, '127.0.0.1') : reject(error));
        server.listen(port, '127.0.0.1', () => resolve({server, address: `http://localhost:${server.address().port}/`}));
    });
}

// Node 20, which Emscripten's package allows, has no import.meta.main.
if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
    const {address} = await serve(process.argv[2], Number(process.env.PORT ?? 8000));
    console.log(`Serving at ${address} until you press Ctrl-C`);
}
