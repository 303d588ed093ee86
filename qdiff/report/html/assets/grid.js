
// The grid of circuits by routes. Only one page of its rows is in the document at a time.
const ROWS_A_PAGE = 50;
const FAILURES = ["differ", "crash", "timeout"];
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// Strings among the children become text nodes, never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A long name wraps between its steps or folders, where it can.
function breakable(name) {
  const parts = name.split(/(?=[+,/])/);
  return element("span", {}, ...parts.flatMap((part) => [part, element("wbr")]));
}

function matcher(query) {
  const words = query.toLowerCase().split(/\s+/);
  return ({ name }) => words.every((word) => name.toLowerCase().includes(word));
}

function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

class Grid {
  constructor(data) {
    this.data = data;
    this.results = data.results.map(([rank, facts, findings, accepted, listed]) => {
      const isNews = FAILURES.includes(data.statuses[rank].name) && !accepted;
      const order = isNews ? rank - data.statuses.length : rank;
      return { order, isNews, facts, findings, accepted, listed, status: data.statuses[rank] };
    });
    this.table = document.getElementById("grid");
    this.filters = document.getElementById("filters");
    this.detail = document.getElementById("detail");
    for (const [anchor, headline] of Object.entries(data.findings)) {
      this.filters.elements.finding.add(new Option(headline, anchor));
    }
    this.filters.addEventListener("input", () => this.filter());
    this.filters.addEventListener("submit", (event) => event.preventDefault());
    this.table.addEventListener("click", (event) => this.choose(event.target.closest("tbody tr>*")));
    this.table.addEventListener("keydown", (event) => this.move(event));
    document.getElementById("previous").onclick = () => this.turn(-1);
    document.getElementById("next").onclick = () => this.turn(1);
    document.getElementById("close-detail").onclick = () => this.close();
    this.detail.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.close();
    });
    // A link within the page adds an entry to the history, and that entry needs the filters too.
    addEventListener("hashchange", () => this.remember());
    this.recall(history.state ?? { chosen: [], start: 0 });
  }

  // In the history's entry, so that Back and a reload find the grid as it was left.
  remember() {
    history.replaceState({ chosen: [...new FormData(this.filters)], start: this.start }, "");
  }

  recall({ chosen, start }) {
    for (const field of this.filters.querySelectorAll("input, select")) {
      const values = chosen.filter(([name]) => name === field.name).map(([, value]) => value);
      if (field.type === "checkbox") field.checked = values.includes(field.value);
      else field.value = values[0] ?? "";
    }
    this.filter();
    if (start && start < this.rows.length) this.draw(start);
  }

  *resultsOf(row) {
    for (let i = 0; i < row.cells.length; i += 2) {
      yield [row.cells[i], this.results[row.cells[i + 1]]];
    }
  }

  // The gravest first: the cell shows that one.
  resultsIn(row, route) {
    const own = [...this.resultsOf(row)].filter(([number]) => number === route.number);
    return own.map(([, result]) => result).sort((a, b) => a.order - b.order);
  }

  filter() {
    const chosen = new FormData(this.filters);
    const statuses = chosen.getAll("status");
    const finding = chosen.get("finding");
    const isWanted = (result) =>
      (!statuses.length || statuses.includes(result.status.name)) &&
      (!chosen.has("news") || result.isNews) &&
      (!finding || result.findings.includes(finding));
    const routes = this.data.routes.filter(matcher(chosen.get("route")));
    const allowed = new Set(routes.map((route) => route.number));
    const used = new Set();
    // An invalid circuit has no result to match.
    const keepsEmptyRows = !statuses.length && !finding && !chosen.get("route") && !chosen.has("news");
    this.rows = this.data.rows.filter(matcher(chosen.get("circuit"))).filter((row) => {
      let isKept = keepsEmptyRows;
      for (const [route, result] of this.resultsOf(row)) {
        if (allowed.has(route) && isWanted(result)) {
          used.add(route);
          isKept = true;
        }
      }
      return isKept;
    });
    this.routes = routes.filter((route) => used.has(route.number));
    this.draw(0);
  }

  // A button that has become disabled would take the focus away with it.
  turn(pages) {
    this.draw(this.start + pages * ROWS_A_PAGE);
    const pager = document.getElementById("pager");
    if (pager.querySelector(":disabled")) pager.querySelector(":enabled").focus();
  }

  close() {
    this.detail.hidden = true;
    this.current.focus();
  }

  draw(start) {
    this.start = start;
    this.remember();
    const rows = this.rows.slice(start, start + ROWS_A_PAGE);
    const body = element("tbody", {}, ...rows.map((row) => this.line(row)));
    this.table.replaceChildren(this.head(), body);
    this.table.parentElement.hidden = !rows.length;
    this.table.parentElement.scrollTop = 0;
    this.detail.hidden = true;
    this.current = body.querySelector("th");
    if (this.current) this.current.tabIndex = 0;
    const isPaged = this.rows.length > ROWS_A_PAGE;
    const range = isPaged ? `${start + 1} to ${start + rows.length} of ` : "";
    const size = `${counted(this.rows.length, this.data.noun)}, on ${counted(this.routes.length, "route")}`;
    const count = rows.length ? range + size : "Nothing matches these filters.";
    document.getElementById("grid-count").textContent = count;
    document.getElementById("pager").hidden = !isPaged;
    document.getElementById("previous").disabled = start === 0;
    document.getElementById("next").disabled = start + rows.length >= this.rows.length;
  }

  head() {
    const isUpright = this.routes.length <= 6;
    const sdks = element("tr", {}, element("td"));
    const names = element("tr", {}, element("td"));
    this.routes.forEach(({ sdk, name }, index) => {
      if (sdk === this.routes[index - 1]?.sdk) sdks.lastChild.colSpan += 1;
      else sdks.append(element("th", { title: sdk }, element("span", {}, sdk)));
      const short = (!isUpright && name.startsWith(sdk) && name.slice(sdk.length)) || name;
      names.append(element("th", { scope: "col", title: name }, breakable(short)));
    });
    return isUpright
      ? element("thead", {}, names)
      : element("thead", { className: "turned" }, sdks, names);
  }

  line(row) {
    const gravest = new Map();
    for (const [route, result] of this.resultsOf(row)) {
      if (!(gravest.get(route)?.order <= result.order)) gravest.set(route, result);
    }
    const cells = this.routes.map(({ number }) => {
      const { status: { name = "", mark = "" } = {}, accepted } = gravest.get(number) ?? {};
      const className = accepted ? `${name} accepted` : name;
      const ariaLabel = accepted ? `${name}, but ${accepted}` : name || "not run";
      return element("td", { className, ariaLabel }, mark);
    });
    const label = row.cells.length ? row.name : `${row.name} (${row.verdict})`;
    const name = breakable(label);
    return element("tr", {}, element("th", { scope: "row", title: row.name }, name), ...cells);
  }

  choose(cell) {
    if (!cell) return;
    this.current.removeAttribute("tabindex");
    this.current = cell;
    cell.tabIndex = 0;
    this.describe(cell);
    cell.focus();
    cell.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  move(event) {
    if (event.key === "Escape") this.close();
    if (event.key === "Enter") this.describe(this.current);
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    const [down, right] = MOVES[event.key];
    const line = this.table.tBodies[0].rows[this.current.parentElement.sectionRowIndex + down];
    this.choose(line?.cells[this.current.cellIndex + right]);
  }

  describe(cell) {
    const row = this.rows[this.start + cell.parentElement.sectionRowIndex];
    const route = this.routes[cell.cellIndex - 1];
    const parts = [element("h3", {}, row.name)];
    if (route) {
      const own = this.resultsIn(row, route);
      parts.push(element("p", {}, element("code", {}, route.name)));
      parts.push(...own.map((result) => this.facts(result)));
      const why = row.is_selected ? " The covering selection left out routes, which --all runs too." : "";
      if (!own.length) parts.push(element("p", {}, `It was not run on this route.${why}`));
    } else {
      parts.push(...[`Verdict: ${row.verdict}`, ...row.about].map((line) => element("p", {}, line)));
    }
    this.detail.lastElementChild.replaceChildren(...parts);
    this.detail.hidden = false;
  }

  facts({ status, facts, findings, accepted, listed }) {
    const link = (anchor, text) => element("a", { href: `#${anchor}` }, text);
    const pairs = [
      ["Status", element("b", {}, `${status.label || status.name}: ${status.meaning}`)],
      ...(accepted ? [["Not new", accepted]] : []),
      ...(listed.length ? [["Listed under", link(...listed)]] : []),
      ...findings.map((anchor) => ["Finding", link(anchor, this.data.findings[anchor])]),
      ...facts.map((number) => this.data.facts[number]),
    ];
    const entry = ([term, value]) => [element("dt", {}, term), element("dd", {}, value)];
    return element("dl", {}, ...pairs.flatMap(entry));
  }
}

const gridData = document.getElementById("grid-data");
if (gridData) new Grid(JSON.parse(gridData.textContent));
