// Shortcuts and small conveniences. Every page works without them.
document.documentElement.classList.add("scripted");

// By itself htmx starts from a timer, and a browser handles keys before timers. The first shortcut would leave the page.
htmx.initialize();

function step(by) {
  const links = [...document.querySelectorAll(".row :is(h2, h3) > a:first-child, .matrix td > a")];
  const place = document.activeElement.closest(".row, td");
  const current = links.findIndex((link) => place?.contains(link));
  links[current < 0 ? 0 : Math.min(links.length - 1, Math.max(0, current + by))]?.focus();
}

const shortcuts = {
  "/": () => document.querySelector("#q, #quick")?.select(),
  j: () => step(1),
  k: () => step(-1),
  x: () => document.activeElement.closest(".row")?.querySelector("[type=checkbox]")?.click(),
  a: () => {
    const boxes = [...document.querySelectorAll(".row > [type=checkbox]")];
    const isTicking = boxes.some((box) => !box.checked);
    for (const box of boxes) box.checked = isTicking;
  },
};

// A page gives a control its own key with `data-key`. A control in a row has its key while that row has the focus.
function shortcutFor(key) {
  if (Object.hasOwn(shortcuts, key)) return shortcuts[key];
  const hasKey = (each) => each.dataset.key === key && (each.closest(".row") ?? document).contains(document.activeElement);
  const control = [...document.querySelectorAll("[data-key]")].find(hasKey);
  return control && (() => (control.matches("input") ? control.focus() : control.click()));
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isModified = event.ctrlKey || event.metaKey;
  if (key === "Enter" && target.matches("textarea") && !event.isComposing) {
    if (target.name === "q" ? event.shiftKey : !isModified) return;
    event.preventDefault();
    target.form.requestSubmit();
  } else if (key === "Enter" && target.matches("[data-enter]") && !event.isComposing) {
    event.preventDefault();
    document.getElementById(target.dataset.enter).click();
  } else if (target.matches("input:not([type=checkbox]), textarea, select")) {
    if (key === "Escape") target.blur();
  } else if (shortcutFor(key) && !isModified && !event.altKey) {
    event.preventDefault();
    // A key that is held down may move through the list, but must not decide on every issue in it.
    if (!event.repeat || "jk".includes(key)) shortcutFor(key)();
  }
});

// Each arrow key changes the value of a closed <select>, so only a choice made with a pointer submits the form.
let isPointing = false;
document.addEventListener("pointerdown", () => (isPointing = true));
document.addEventListener("keydown", () => (isPointing = false));
document.addEventListener("change", ({ target }) => {
  if (isPointing && target.matches("select[data-sends]")) target.form.requestSubmit();
});

// After the Back button, the form must match the URL. The browser would restore the choice that left the page.
addEventListener("pageshow", () => document.getElementById("search")?.reset());

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("button[data-copies]")) return;
  const source = document.getElementById(target.dataset.copies);
  // Plain HTTP has no clipboard API, so select the text for Ctrl-C.
  if (source.select) source.select();
  else getSelection().selectAllChildren(source);
  const isCopied = await navigator.clipboard?.writeText(source.value ?? source.textContent).then(() => true, () => false);
  target.textContent = isCopied ? "Copied" : "Press Ctrl-C";
});

// The second click of a double click would submit the form again, or press a new button in the same place.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
}, true);

// The server returns a refused text to the form, but a text above its request size limit would be lost.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-longest]")) return;
  const isTooLong = target.value.length > 3_000_000;
  target.setCustomValidity(isTooLong ? "This is too long to send. For a large file, use crashgrid import." : "");
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-most-bytes]")) return;
  const bytes = [...target.files].reduce((sum, file) => sum + file.size, 0);
  target.setCustomValidity(bytes > target.dataset.mostBytes ? "These files are too large to attach." : "");
});

// Leaving the page would lose a text that was typed and not sent.
let isSending = false;
document.addEventListener("submit", ({ target }) => (isSending = target.matches(".paste")));
addEventListener("pageshow", () => (isSending = false));
addEventListener("beforeunload", (event) => {
  if (!isSending && [...document.querySelectorAll("form.paste")].some(isUnsent)) event.preventDefault();
});

// A form that the server refused comes back with the typed text as its default.
function isUnsent(form) {
  const fields = [...form.querySelectorAll("textarea, input:not([type=checkbox], [type=password])")];
  return "unsent" in form.dataset || fields.some((field) => field.value !== field.defaultValue);
}
