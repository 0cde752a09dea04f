// Hands a reader's file to Python, which alone decodes it.

import { CallError, python } from "../python/client.js";

const LARGEST_MB = 20;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () =>
      reject(new CallError({ kind: "input", message: `${file.name} cannot be read.` }));
    reader.readAsDataURL(file);
  });
}

/**
 * Several files, as Python takes them.
 * @param {{name: string, file: File}[]} files
 */
export function encoded(files) {
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  if (!files.length) throw new CallError({ kind: "input", message: "That holds no files." });
  if (size > LARGEST_MB * 1e6) {
    const message = `Those files come to over ${LARGEST_MB} MB; open them on the command line.`;
    throw new CallError({ kind: "input", message });
  }
  return Promise.all(files.map(async ({ name, file }) => ({ name, content: await base64(file) })));
}

/**
 * @param {string} call a function that takes the file's `name`, and its `content` in Base64
 * @param {File} file
 */
export async function upload(call, file) {
  if (file.size > LARGEST_MB * 1e6) {
    const message = `${file.name} is over ${LARGEST_MB} MB; open it on the command line.`;
    throw new CallError({ kind: "input", message });
  }
  return python.call(call, { name: file.name, content: await base64(file) });
}
