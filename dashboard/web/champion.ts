// The download of a run's strongest network.
import { call } from "./api";
import { button, enable, h, note, save, say } from "./dom";
import { t } from "./language";

/** The server may first play games for about this long, to settle which network that is. */
const SETTLING_MILLISECONDS = 13_000;

export function championDownload(): HTMLElement {
  const waiting = h("div");
  const download = button(t("Download the champion"), async () => {
    const words = t("Playing games to find the strongest generation…");
    const bar = h("progress", {
      max: String(SETTLING_MILLISECONDS),
      value: "0",
      "aria-label": words,
    });
    const start = performance.now();
    const ticking = setInterval(() => (bar.value = performance.now() - start), 200);
    waiting.replaceChildren(note(words), bar);
    say(words);
    enable(download, false);
    try {
      const answer = await call("champion");
      const name = answer.headers.get("Content-Disposition")?.split("=")[1];
      save(name ?? "", await answer.blob());
    } finally {
      clearInterval(ticking);
      waiting.replaceChildren();
      enable(download, true);
    }
  });
  return h("div", {}, download, waiting);
}
