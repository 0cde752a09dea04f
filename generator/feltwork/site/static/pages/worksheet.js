// Makes "Print" print the sheet in the frame. Without scripts it opens the sheet by itself.

import { printInsteadOfPage } from "../parts/printing.js";

const sheet = /** @type {HTMLIFrameElement} */ (document.getElementById("fw-sheet"));
printInsteadOfPage(sheet);

document.getElementById("fw-print")?.addEventListener("click", (event) => {
  // A site opened from disk may not reach into its frames.
  if (!sheet.contentDocument) return;
  event.preventDefault();
  sheet.contentWindow?.print();
});
