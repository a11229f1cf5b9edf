// Gives the desk its keys, and follows links and forms without reloading the page.
//
// Every action waits its turn, and then looks for its element in the page as it has become. So a marker can type
// ahead, and no tick lands on the wrong answer.

const alertBar = document.getElementById("alert");
const FIELD = "input, textarea";
const FRESH_MS = 3000; // after that, another marker may have done the page that was fetched ahead
let ahead = null;
let queue = Promise.resolve();
let waiting = 0;
let failures = 0;

function inTurn(action) {
  const failuresBefore = failures;
  waiting += 1;
  queue = queue
    .then(() => (failures === failuresBefore ? action() : null)) // what was typed ahead of a failure is dropped
    .catch((error) => {
      failures += 1;
      const isOffline = error instanceof TypeError;
      alertBar.textContent = isOffline ? "Not saved: the desk has stopped. Start it again, and open its new address." : error.message;
      alertBar.hidden = false;
      if (!isOffline) unsavedFields().find((field) => field.matches("input"))?.focus();
    })
    .finally(() => {
      waiting -= 1;
      document.body.ariaBusy = String(waiting > 0);
    });
  document.body.ariaBusy = "true";
}

async function fetchPage(address, options) {
  const response = await fetch(address, options);
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

// A marker who has just given a mark is about to move on, so that page is fetched ahead.
function fetchAhead() {
  const address = document.querySelector('[data-key="Space"]')?.href;
  if (address) ahead = { address, time: performance.now(), fetched: fetchPage(address).catch(() => null) };
}

async function load(address, options, isNewPage) {
  const isFresh = ahead?.address === address && performance.now() - ahead.time < FRESH_MS;
  const early = isFresh ? await ahead.fetched : null;
  ahead = null;
  const { response, page } = early ?? (await fetchPage(address, options));
  if (!response.ok) throw new Error((page.getElementById("reason") ?? page.body).textContent);
  const kept = document.querySelector("[data-keeps]"); // the question stays as the marker scrolled and opened it
  const scrolled = kept?.scrollTop;
  document.getElementById("desk").replaceWith(page.getElementById("desk"));
  if (kept) {
    document.getElementById(kept.id)?.replaceWith(kept);
    kept.scrollTop = scrolled;
  }
  document.title = page.title;
  alertBar.hidden = true;
  history[isNewPage ? "pushState" : "replaceState"](null, "", response.url);
  if (isNewPage) scrollTo(0, 0);
  else fetchAhead();
}

const bodyOf = (form, button) => new URLSearchParams(new FormData(form, button));

function send(form, button) {
  if (!form.reportValidity()) throw new Error("Not saved: a field is empty.");
  return load(form.getAttribute("action"), { method: "POST", body: bodyOf(form, button) }, false);
}

const unsavedFields = () => [...document.querySelectorAll("[data-saves]")].filter((one) => one.value !== one.defaultValue);
const unsavedForms = () => [...new Set(unsavedFields().map((field) => field.form))];

// What was typed and not entered is saved before anything else replaces the page.
async function saveTyping(except) {
  for (const form of unsavedForms()) if (form !== except) await send(form);
}

// Below a long answer, the work would open out of sight.
function revealWork() {
  const top = document.getElementById("work")?.getBoundingClientRect().top;
  if (top > innerHeight / 2) scrollBy(0, top - innerHeight / 3);
}

async function activate(selector) {
  const find = () => document.querySelector(selector);
  if (find()?.matches(FIELD)) {
    find().focus();
    find().setSelectionRange(find().value.length, find().value.length);
  } else if (find()?.matches("summary")) {
    find().focus();
    find().click();
  } else if (find()) {
    await saveTyping(find().form);
    const element = find();
    if (element) await (element.form ? send(element.form, element) : load(element.href, {}, true));
    if (element?.dataset.key === "w") revealWork();
  }
}

// Escape gives up a score or a line of the rubric. A comment is worth more, and is always kept.
function finishTyping(field, key) {
  field.blur();
  if (key === "Escape" && field.matches("input")) {
    field.value = field.defaultValue;
    alertBar.hidden = true;
  }
  if (key === "Enter" && !field.matches("[data-saves]")) return send(field.form);
  return saveTyping();
}

function press(key) {
  const focused = document.activeElement;
  if (focused.matches(FIELD)) {
    if (key === "Enter" || key === "Escape") return finishTyping(focused, key);
    if (key.length === 1) focused.setRangeText(key, focused.selectionStart, focused.selectionEnd, "end");
    return null;
  }
  const name = key === " " || key === "Enter" ? "Space" : key.length === 1 ? key.toLowerCase() : key;
  return activate(`[data-key~="${CSS.escape(name)}"]`);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { key, target } = event;
  const endsTyping = key === "Escape" || (key === "Enter" && !(event.shiftKey && target.matches("textarea")));
  if (target.matches(FIELD) && !waiting && !endsTyping) return;
  if (key === "Enter" && target.matches("a, button, summary")) return;
  if (key.length > 1 && !["Enter", "Escape", "ArrowLeft", "ArrowRight"].includes(key)) return;
  event.preventDefault();
  if (!event.repeat || key.startsWith("Arrow")) inTurn(() => press(key));
});

document.addEventListener("click", (event) => {
  const element = event.target.closest("a[href^='/'], button");
  if (!element || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const identity = ["data-key", "name", "value", "id", "href"].filter((name) => element.hasAttribute(name));
  const selector = identity.map((name) => `[${name}="${CSS.escape(element.getAttribute(name))}"]`).join("");
  inTurn(() => activate(element.localName + selector));
});

addEventListener("popstate", () => inTurn(() => saveTyping().then(() => load(location.href, {}, false))));
addEventListener("pagehide", () => {
  for (const form of unsavedForms()) navigator.sendBeacon(form.getAttribute("action"), bodyOf(form));
});

setInterval(async () => {
  const status = document.getElementById("status");
  if (status.querySelector(".passed") || waiting) return;
  const response = await fetch(status.dataset.source).catch(() => null);
  if (response?.ok) status.innerHTML = await response.text();
}, 2000);
