// Opens the archives of site/bytecode.py: a zip of stored files, gzipped as a whole.

const FILE_HEADER = 0x04034b50;
const HEADER_BYTES = 30;

/**
 * The zip that a response holds.
 * @param {Response} response
 */
export function inflate(response) {
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Make the zip's files in a folder. They share its memory, so nothing is copied.
 * @param {ArrayBuffer} zip
 * @param {any} FS Emscripten's file system
 * @param {string} folder
 */
export function unpack(zip, FS, folder) {
  const [view, text, made] = [new DataView(zip), new TextDecoder(), new Set()];
  for (let at = 0; view.getUint32(at, true) === FILE_HEADER; ) {
    const size = view.getUint32(at + 22, true);
    const name = new Uint8Array(zip, at + HEADER_BYTES, view.getUint16(at + 26, true));
    const start = at + HEADER_BYTES + name.length + view.getUint16(at + 28, true);
    const path = `${folder}/${text.decode(name)}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) FS.mkdirTree(parent);
    made.add(parent);
    FS.writeFile(path, new Uint8Array(zip, start, size), { canOwn: true });
    at = start + size;
  }
}
