// Decides from the list without loading it again. A decision applies to the ticked issues, or else to the focused one.
const rows = () => [...document.querySelectorAll("#results article.row")];
const boxOf = (row) => row.querySelector("[type=checkbox]");
const linkOf = (row) => row?.querySelector("h2 > a");
let sending = Promise.resolve();

function chosenRows() {
  const ticked = rows().filter((row) => boxOf(row)?.checked);
  return ticked.length ? ticked : rows().filter((row) => row.contains(document.activeElement));
}

shortcuts.g = () => {
  const [row] = chosenRows();
  if (row && boxOf(row)) location.assign(`${linkOf(row).href}/github`);
  else document.getElementById("act-on-github")?.click();
};

// The focus leaves the row for a field of the toolbar, so a tick shows which issue the text is about.
document.addEventListener("focusin", ({ target, relatedTarget }) => {
  const row = target.closest("#results #decide") && relatedTarget?.closest("article.row");
  if (!row || chosenRows().length) return;
  boxOf(row).checked = true;
  const goBack = ({ key }) => {
    if (key !== "Escape") return;
    boxOf(row).checked = false;
    linkOf(row).focus();
  };
  target.addEventListener("keydown", goBack);
  target.addEventListener("blur", () => target.removeEventListener("keydown", goBack), { once: true });
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.id !== "results" || !submitter?.closest("#decide")) return;
  event.preventDefault();
  const isUndo = submitter.id === "undo";
  const chosen = isUndo ? [] : chosenRows();
  const fields = new FormData(form, submitter);
  fields.delete("issue");
  for (const row of chosen) fields.append("issue", boxOf(row).value);
  const typed = isUndo ? [] : [...form.querySelectorAll("#decide [data-enter]")].map((field) => [field, field.value]);

  // The focus moves on at once, so that the next key can be pressed before the server has answered.
  const others = rows().filter((row) => !chosen.includes(row) && !row.classList.contains("sent"));
  const next = others.find((row) => chosen.at(-1)?.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING);
  const stays = submitter.value === "note";
  if (chosen.length) {
    document.activeElement.blur(); // With no other row, the focus would stay in a field, where no shortcut works.
    linkOf(stays ? chosen[0] : (next ?? others.at(-1)))?.focus();
  }
  for (const row of chosen) {
    boxOf(row).checked = false;
    row.classList.toggle("sent", !stays);
  }
  for (const [field] of typed) field.value = "";

  sending = sending.then(async () => {
    // What there is to undo is known only after the earlier answers have arrived.
    fields.delete("made");
    for (const field of document.querySelectorAll("#decide [name=made]")) fields.append("made", field.value);
    const [list, before] = [document.getElementById("list"), rows().map((row) => row.id)];
    const anchor = document.getElementById(submitter.id) ?? list;
    const decision = { fields, isDone: false };
    await htmx.ajax("POST", submitter.getAttribute("formaction"), { source: list, target: list, swap: "outerMorph", anchor, decision });
    for (const row of chosen) row.classList.remove("sent");
    if (!decision.isDone) {
      for (const [field, text] of typed) field.value ||= text;
      linkOf(chosen[0])?.focus();
      if (chosen.length > 1) for (const row of chosen) boxOf(row).checked = true;
    } else if (isUndo) {
      linkOf(rows().find((row) => !before.includes(row.id)))?.focus();
    } else if (document.activeElement === document.body || document.activeElement.closest("#decide button")) {
      linkOf(rows()[0])?.focus();
    }
  });
});

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.decision) ctx.request.body = ctx.decision.fields; // htmx's own `values` cannot repeat a name
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status >= 400) return;
  if (ctx.decision) ctx.decision.isDone = true;
  // On an issue's page, the swap keeps what was typed, and that must not go with the next decision too.
  if (ctx.sourceElement.matches("form[data-empties]")) {
    ctx.sourceElement.reset();
    if (document.activeElement.matches("[data-enter]")) document.activeElement.blur();
  }
});
