// What a browser does on a page load, done for the pages that the app draws itself: scroll
// position, focus and the current link. Browsers restore the position before a list has loaded.

const INPUTS = ["wheel", "touchstart", "keydown", "pointerdown"];

/** @type {AbortController | undefined} */
let restoring;
let shown = location.pathname;
let traversed = false;

const slot = () => `gridfold.v1.scroll:${location.pathname}`;

function remember() {
  try {
    if (!restoring || restoring.signal.aborted) sessionStorage.setItem(slot(), String(scrollY));
  } catch {
    // Without storage, going back starts at the top.
  }
}

/** Holds the remembered position while the page grows, until the visitor takes over. */
function restore() {
  let top = 0;
  try {
    top = Number(sessionStorage.getItem(slot()));
  } catch {
    // As above.
  }
  restoring?.abort();
  const current = (restoring = new AbortController());
  const growth = new ResizeObserver(() => scrollTo(0, top));
  growth.observe(document.body);
  current.signal.onabort = () => growth.disconnect();
  setTimeout(() => current.abort(), 5000);
  for (const input of INPUTS) addEventListener(input, () => current.abort(), { signal: current.signal });
}

function markCurrentLink() {
  for (const link of document.querySelectorAll(".site-header a:not(.brand)")) {
    link.ariaCurrent = link.getAttribute("href") === location.pathname ? "page" : null;
  }
}

export function watchScrolling() {
  history.scrollRestoration = "manual";
  addEventListener("scroll", remember, { passive: true });
  addEventListener("popstate", () => {
    traversed = location.pathname !== shown;
    if (traversed) restore();
  });
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load && load.type !== "navigate") restore();
  else remember();
  markCurrentLink();
  const menu = document.getElementById("site-nav");
  menu?.addEventListener("click", () => menu.togglePopover(false));
}

/** Called by the router once it has drawn a page. */
export function arrived() {
  if (location.pathname === shown) return;
  shown = location.pathname;
  markCurrentLink();
  const main = document.getElementById("main");
  if (!main?.contains(document.activeElement)) main?.focus({ preventScroll: true });
  if (!traversed) {
    restoring?.abort();
    scrollTo(0, 0);
    remember();
  }
  traversed = false;
}
