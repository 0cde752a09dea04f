// Where a lesson leads: the next on the reader's path, at its end and in the page's footer.

import { keepingFocus, menu } from "../parts/controls.js";
import { el, fill } from "../parts/dom.js";
import { choosePath, chosenPath, course, href, isFinished, lessonsOn, linkOnPath, neighbours } from "./outline.js";
import { record } from "./record.js";

export function pathMenu() {
  /** @type {[string, string][]} */
  const paths = course.paths.map(({ name, title }) => [name, title]);
  return paths.length > 0 && menu("Your path", [["", "Every lesson"], ...paths], chosenPath()?.name ?? "", choosePath);
}

/**
 * @param {"prev" | "next"} side
 * @param {{title: string, link: string} | undefined} page
 */
function pointFooter(side, page) {
  /** @type {HTMLAnchorElement | null} */
  const link = document.querySelector(`.md-footer__link--${side}`);
  if (!link || !page) return;
  link.href = page.link;
  link.ariaLabel = `${side === "next" ? "Next" : "Previous"}: ${page.title}`;
  link.querySelector(".md-ellipsis")?.replaceChildren(page.title);
  // Material's keys N and P follow these.
  document.querySelector(`link[rel=${side}]`)?.setAttribute("href", page.link);
}

/** @param {import("./outline.js").Lesson | undefined} lesson */
const pageOf = (lesson) => lesson && { title: lesson.title, link: linkOnPath(lesson) };

/**
 * The box at the end of a lesson.
 * @param {string} name
 */
export function onward(name) {
  const box = el("nav", { class: "fw-onward", "aria-label": "Your path" });
  const draw = () => {
    const [{ previous, next }, own] = [neighbours(name), lessonsOn()];
    const { progress } = course.pages;
    const end = progress ? { title: "Your progress", link: href(progress) } : undefined;
    const after = pageOf(next) ?? end;
    pointFooter("prev", pageOf(previous) ?? end);
    pointFooter("next", after);
    const done = `${own.filter(isFinished).length} of ${own.length} done`;
    keepingFocus(box, () =>
      fill(
        box,
        after && el("a", { class: "fw-button fw-button--primary", href: after.link }, `Next: ${after.title}`),
        el("div", { class: "fw-row" }, pathMenu(), progress && el("a", { href: href(progress) }, done)),
      ),
    );
  };
  record.addEventListener("change", draw);
  draw();
  return box;
}
