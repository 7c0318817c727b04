// node pack_assets.mjs OUT FILES_AND_FOLDERS...: writes all the files end to end, and prints each one's name and size.
import fs from 'node:fs';
import path from 'node:path';

function filesOf(place, name) {
    if (!fs.statSync(place).isDirectory()) return [[name, fs.readFileSync(place)]];
    return fs.readdirSync(place).sort().flatMap(entry => filesOf(path.join(place, entry), `${name}/${entry}`));
}

const [out, ...assets] = process.argv.slice(2);
const files = assets.flatMap(asset => filesOf(asset, path.basename(asset)));
fs.writeFileSync(out, Buffer.concat(files.map(([, bytes]) => bytes)));
console.log(JSON.stringify(files.map(([name, bytes]) => [name, bytes.length])));
