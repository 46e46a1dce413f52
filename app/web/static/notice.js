// Says so when a request fails. Otherwise a page that lost its server would only look idle.
const notice = document.getElementById("notice");

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

document.addEventListener("htmx:after:swap", ({ detail }) => {
  if (detail.ctx.response.status < 400) say("");
});

document.addEventListener("htmx:response:error", ({ detail }) => {
  const { response, text } = detail.ctx;
  const explained = response.headers.get("Content-Type") === "application/json";
  say(explained ? JSON.parse(text).detail : `The server answered ${response.status}.`);
});

document.addEventListener("htmx:error", ({ detail }) => {
  if (detail.error?.name !== "AbortError") say("The server cannot be reached.");
});
