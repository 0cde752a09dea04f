// A worker that makes Python's snapshot, and says when it has finished.

import { readManifest } from "./boot.js";
import { save } from "./snapshot.js";

// Without a snapshot Python only starts more slowly, so the reader is not told of a failure.
readManifest()
  .then(save)
  .catch(console.warn)
  .then(() => postMessage(null));
