import "uplot/dist/uPlot.min.css";
import "./page.css";
import "./board.css";
import { address } from "./address";
import type { Run } from "./api";
import { byId, card, field, h, note, select, showProblem } from "./dom";
import { gamesPage } from "./games_page";
import { language, LANGUAGES, type Phrase, t } from "./language";
import { playPage } from "./play_page";
import { runPage } from "./run_page";
import { watch } from "./run_watch";

/** A page follows the address and the run by itself, until `leaving` fires. */
type Page = (run: Run, leaving: AbortSignal) => HTMLElement;

const PAGES = new Map<string, [Phrase, Page]>([
  ["run", ["Run", runPage]],
  ["games", ["Games", gamesPage]],
  ["play", ["Play", playPage]],
]);
let visit = new AbortController();
let shown = "";

function tokenForm(): HTMLElement {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const submit = async (event: Event) => {
    event.preventDefault();
    sessionStorage.setItem("token", input.value.trim());
    await watch.look();
    if (watch.needsToken) showProblem(t("That is not this run's token."));
  };
  return card(
    t("This run needs its token"),
    note(t("It is in the file dashboard-token, in the run's folder.")),
    h("form", { submit, class: "row" }, field(t("Token"), input), h("button", {}, t("Open"))),
  );
}

function showTrouble(): void {
  const { run, trouble } = watch;
  let parts: (Node | string)[] = trouble && !watch.needsToken ? [trouble.message] : [];
  if (run && watch.offline) {
    const listen = /^[\w.:[\]-]+:\d+$/.test(location.host) ? ` --listen ${location.host}` : "";
    parts = [
      `${t("The dashboard does not answer, so training has finished or stopped. This page goes on once you run:")} `,
      h("code", {}, `twinzero dashboard --run ${run.folder_word}${listen}`),
    ];
  }
  // An alert is read out each time that it changes.
  const fresh = h("div", {}, ...parts);
  if (fresh.textContent !== byId("outage").textContent)
    byId("outage").replaceChildren(...fresh.childNodes);
}

function showFrame(current: string): void {
  document.documentElement.lang = language();
  byId("pages").ariaLabel = t("Pages");
  if (!byId("pages").hasChildNodes()) {
    byId("pages").append(...[...PAGES.keys()].map((name) => h("a", { href: `#${name}` })));
    const choice = select(LANGUAGES, language());
    choice.addEventListener("change", () => {
      localStorage.setItem("language", choice.value);
      show();
    });
    byId("language").append(choice);
  }
  for (const [name, [title]] of PAGES) {
    const link = byId("pages").querySelector(`[href="#${name}"]`);
    Object.assign(link ?? {}, {
      textContent: t(title),
      ariaCurrent: name === current ? "page" : null,
    });
  }
  byId("language").firstElementChild?.setAttribute("aria-label", t("Language"));
}

function show(): void {
  showTrouble();
  const name = PAGES.has(address().page) ? address().page : "run";
  const { run, needsToken } = watch;
  const wanted = [name, language(), run?.run_id, needsToken].join();
  if (wanted === shown) return;
  shown = wanted;
  visit.abort();
  visit = new AbortController();
  showFrame(name);
  showProblem("");
  const page = PAGES.get(name)?.[1] ?? runPage;
  byId("page").replaceChildren(
    needsToken ? tokenForm() : run ? page(run, visit.signal) : note(t("Loading…")),
  );
}

addEventListener("hashchange", show);
watch.addEventListener("change", show);
show();
void watch.follow();
