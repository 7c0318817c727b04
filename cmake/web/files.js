// The game's files, which are in memory.
//
//   /game        The assets, and the working folder. What the game writes here is kept for this address
//   /user        Each game's settings and saves, kept for the whole site as a desktop keeps them for a user
//   /downloads   A file that is finished here is handed to the player
//
// What is kept is in localStorage: one item for each file, one character for each byte.

function storageKey(path) {
    if (path.startsWith('/user/')) return `weft:${path}`;
    if (path.startsWith('/game/')) return `weft@${home.pathname}:${path}`;
}

function storedPath(key) {
    const path = [`weft:`, `weft@${home.pathname}:`].filter(start => key.startsWith(start)).map(start => key.slice(start.length))[0];
    return path && storageKey(path) === key ? path : undefined;
}

let warnedOfStorage = false;

/** Storage may be blocked or full. The game then goes on with the files that it has in memory. */
function withStorage(act) {
    try {
        act(localStorage);
    } catch (error) {
        if (!warnedOfStorage) console.warn(`weft: settings and saves will not outlast this page: ${error.message ?? error.name}`);
        warnedOfStorage = true;
    }
}

function offerDownload(name, bytes) {
    const link = makeElement('a', {href: URL.createObjectURL(new Blob([bytes])), download: name});
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function mountFiles(FS, assets) {
    /** Files that the game has changed since it last waited. */
    const changed = new Set();

    const put = (path, bytes) => {
        FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
        FS.writeFile(path, bytes, {canOwn: true});
        changed.delete(path);
    };
    const restore = (storage, key) => {
        const path = key && storedPath(key), text = path && storage.getItem(key);
        if (typeof text === 'string') put(path, Uint8Array.from(text, character => character.charCodeAt(0)));
    };
    const keep = path => {
        const bytes = FS.analyzePath(path).exists ? FS.readFile(path) : undefined, key = storageKey(path);
        if (bytes && path.startsWith('/downloads/') && !path.endsWith('.part')) {
            offerDownload(path.split('/').pop(), bytes);
        } else if (key) {
            const text = bytes && Array.from(bytes, byte => String.fromCharCode(byte)).join('');
            withStorage(storage => bytes ? storage.setItem(key, text) : storage.removeItem(key));
        }
    };
    const noteChange = path => {
        if (changed.size === 0) queueMicrotask(() => (changed.forEach(keep), changed.clear()));
        changed.add(path);
    };
    const filesAt = path => {
        const {exists, object, path: whole} = FS.analyzePath(path, true);
        if (!exists || !FS.isDir(object.mode)) return exists && FS.isFile(object.mode) ? [whole] : [];
        return FS.readdir(whole).filter(name => !/^\.\.?$/.test(name)).flatMap(name => filesAt(`${whole}/${name}`));
    };

    ['/game', '/user', '/downloads'].forEach(folder => FS.mkdir(folder));
    FS.chdir('/game');
    let offset = 0;
    for (const [name, size] of manifest.assets) put(`/game/${name}`, assets.subarray(offset, offset += size));
    withStorage(storage => Object.keys(storage).forEach(key => restore(storage, key)));
    // The same game may be open in another tab.
    addEventListener('storage', event => withStorage(storage => restore(storage, event.key)));

    const {close, rename, unlink} = FS;
    FS.close = stream => {
        close(stream);
        if (stream.isWrite) filesAt(FS.getPath(stream.node)).forEach(noteChange);
    };
    FS.rename = (from, to) => {
        const gone = filesAt(from);
        rename(from, to);
        [...gone, ...filesAt(to)].forEach(noteChange);
    };
    FS.unlink = path => {
        const gone = filesAt(path);
        unlink(path);
        gone.forEach(noteChange);
    };
}
