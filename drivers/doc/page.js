// The menu of a narrow screen, and the buttons that copy code.
(() => {
  "use strict";

  const menu = /** @type {HTMLElement} */ (document.querySelector(".menu"));
  const pages = /** @type {HTMLElement} */ (document.querySelector(".pages"));

  /** @type {() => void} */
  function revealCurrentPage() {
    const current = pages.querySelector("[aria-current]");
    if (current instanceof HTMLElement && current.offsetTop > pages.clientHeight * 0.75)
      pages.scrollTop = current.offsetTop - pages.clientHeight / 2;
  }

  /** @type {(isOpen: boolean) => void} */
  function setMenu(isOpen) {
    menu.setAttribute("aria-expanded", `${isOpen}`);
    pages.classList.toggle("open", isOpen);
    if (isOpen) revealCurrentPage();
  }

  /**
   * Of a console, only the commands.
   * @type {(block: Element) => string}
   */
  function codeOf(block) {
    const parts = block.querySelectorAll(block.matches(".console") ? ".command" : "code");
    return Array.from(parts, (part) => `${part.textContent}\n`).join("");
  }

  /** @type {(block: Element) => void} */
  function addCopyButton(block) {
    const button = document.createElement("button");
    button.type = "button";
    button.textContent = "Copy";
    button.addEventListener("click", () =>
      navigator.clipboard.writeText(codeOf(block)).then(
        () => (button.textContent = "Copied"),
        () => (button.textContent = "Not allowed"),
      ),
    );
    button.addEventListener("blur", () => (button.textContent = "Copy"));
    block.append(button);
  }

  revealCurrentPage();
  menu.addEventListener("click", () => setMenu(!pages.classList.contains("open")));
  window.addEventListener("hashchange", () => setMenu(false));
  document.addEventListener("keydown", (event) => event.key === "Escape" && setMenu(false));
  // A page that is served without TLS has no clipboard.
  if (navigator.clipboard) document.querySelectorAll(".block:not(.output, .error)").forEach(addCopyButton);
})();
