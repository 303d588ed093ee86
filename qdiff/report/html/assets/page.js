"use strict";

function unfold(target) {
  for (let each = target; each; each = each.parentElement) {
    if (each instanceof HTMLDetailsElement) each.open = true;
  }
}

async function copy(button) {
  const code = button.closest(".listing").querySelector("code");
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(code.textContent);
  } catch {
    // Browsers withhold the clipboard from pages served without TLS.
    unfold(code);
    getSelection().selectAllChildren(code);
    isCopied = document.execCommand("copy");
  }
  button.textContent = isCopied ? "Copied" : "Selected: now copy it";
}

for (const button of document.querySelectorAll("button.copy")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    await copy(button);
    setTimeout(() => (button.textContent = label), 2000);
  });
}

// The focus follows a link, so that the next Tab goes on from its target.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  unfold(target);
  const focused = target.querySelector(":scope > summary") ?? target.querySelector("h2") ?? target;
  if (focused.tabIndex < 0) focused.tabIndex = -1;
  setTimeout(() => focused.focus({ preventScroll: true }));
}

reveal(location.hash);
addEventListener("hashchange", () => reveal(location.hash));
// A second click on one link changes no hash.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.getAttribute("href"));
});

for (const expander of document.querySelectorAll("button.expand")) {
  let isOpen = false;
  expander.hidden = false;
  expander.addEventListener("click", () => {
    isOpen = !isOpen;
    for (const each of expander.closest("section").querySelectorAll(".finding")) each.open = isOpen;
    expander.textContent = isOpen ? "Close all" : "Open all";
  });
}

for (const filter of document.querySelectorAll(".row-filter")) {
  const rows = [...filter.nextElementSibling.tBodies[0].rows];
  filter.hidden = false;
  filter.addEventListener("input", ({ target }) => {
    const wanted = target.value.trim().toLowerCase();
    for (const row of rows) row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
    const shown = rows.filter((row) => !row.hidden).length;
    filter.lastElementChild.textContent = wanted ? `${shown} of ${rows.length} rows` : "";
  });
}

// A listing or a diagram is a stop for the Tab key only while it has more to scroll to.
const scrollers = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const scrolls = target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight;
    if (scrolls) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
for (const each of document.querySelectorAll(".listing pre, .diagram")) scrollers.observe(each);
