// Shows a notice when a request fails: beside the control that sent it, or at the bottom of the window for a poll.
const notice = document.getElementById("notice");
let isAboutPoll = false;

const isPoll = (ctx) => ctx?.sourceElement?.matches("[hx-trigger^=every]") ?? true;

function say(text, ctx) {
  if (isPoll(ctx) && !notice.hidden && !isAboutPoll) return; // a poll must not replace the notice about a click
  isAboutPoll = isPoll(ctx);
  notice.textContent = text;
  notice.hidden = !text;
  notice.classList.toggle("beside", !isAboutPoll);
  notice.style.top = notice.style.left = "";
  if (text && !isAboutPoll) {
    const control = (ctx.anchor ?? ctx.sourceEvent?.submitter ?? ctx.sourceElement).getBoundingClientRect();
    notice.style.top = `${scrollY + control.bottom + 6}px`;
    notice.style.left = `${Math.max(8, Math.min(control.left, innerWidth - notice.offsetWidth - 24))}px`;
  }
}

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (ctx.response.status < 400) say("", ctx);
});

document.addEventListener("htmx:response:error", ({ detail: { ctx } }) => {
  const isExplained = ctx.response.headers.get("Content-Type") === "application/json";
  say(isExplained ? JSON.parse(ctx.text).detail : `The server answered ${ctx.response.status}.`, ctx);
});

document.addEventListener("htmx:error", ({ detail: { ctx, error } }) => {
  if (error?.name !== "AbortError") say("The server cannot be reached.", ctx);
});

document.addEventListener("htmx:before:request", (event) => {
  if (document.hidden && isPoll(event.detail.ctx)) event.preventDefault(); // a hidden tab does not poll
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") notice.hidden = true;
});

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if ("signedIn" in document.body.dataset) ctx.request.headers["Signed-In"] = "true";
});
