// Mends what GraphiQL's own markup gets wrong for screen readers and keyboards.

/** @typedef {Element & { CodeMirror?: { addKeyMap(keys: object): void } }} Editor */

/** @param {Element} root */
function mend(root) {
  // Its tabs hold buttons, which the role `tab` hides. As a group of buttons they work as they are.
  for (const tab of root.querySelectorAll(".graphiql-tab")) {
    tab.removeAttribute("aria-selected");
    tab.querySelector("button")?.setAttribute("aria-current", String(tab.matches(".graphiql-tab-active")));
  }
  for (const part of root.querySelectorAll("[role=tablist], [role=tab], [role=tabpanel]")) {
    part.setAttribute("role", part.matches("[role=tablist]") ? "group" : "none");
    part.removeAttribute("aria-labelledby");
  }
  for (const input of root.querySelectorAll(".CodeMirror textarea:not([aria-label])")) {
    input.ariaLabel = input.closest("section[aria-label]")?.ariaLabel ?? "Editor";
    /** @type {Editor | null} */
    const editor = input.closest(".CodeMirror");
    // Otherwise Tab indents, and the keyboard can never leave the editor.
    editor?.CodeMirror?.addKeyMap({ Tab: false, "Shift-Tab": false });
  }
}

/** @param {Element} root */
export function keepAccessible(root) {
  new MutationObserver(() => mend(root)).observe(root, { subtree: true, childList: true, attributeFilter: ["aria-selected"] });
}
