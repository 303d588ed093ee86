"use strict";

async function copy(button) {
  const code = button.closest(".listing").querySelector("code");
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(code.textContent);
  } catch {
    // Browsers withhold the clipboard from pages served without TLS.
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

function reveal(hash) {
  for (let each = document.getElementById(hash.slice(1)); each; each = each.parentElement) {
    if (each instanceof HTMLDetailsElement) each.open = true;
  }
}

reveal(location.hash);
addEventListener("hashchange", () => reveal(location.hash));
// A second click on one link changes no hash.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.getAttribute("href"));
});

const expander = document.getElementById("expand");
if (expander) {
  let isOpen = false;
  expander.hidden = false;
  expander.addEventListener("click", () => {
    isOpen = !isOpen;
    for (const finding of document.querySelectorAll(".finding")) finding.open = isOpen;
    expander.textContent = isOpen ? "Close all" : "Open all";
  });
}
