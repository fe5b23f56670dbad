import { render } from "preact";
import { App } from "./app.tsx";
import { prepare } from "./engine/ask.ts";
import { DEFAULT_DRAFT } from "./game/draft.ts";
import { arrive } from "./game/use-draft.ts";

async function start(root: HTMLElement): Promise<void> {
  const prepared = prepare("outline", "derive", "window");
  render(<App arrival={await arrive(DEFAULT_DRAFT)} />, root);

  // Browsers have service workers only for HTTPS and localhost.
  if (import.meta.env.PROD && isSecureContext) {
    // Any sooner, keeping a copy would fetch the library a second time and slow the first answer.
    await prepared;
    setTimeout(() => navigator.serviceWorker.register("./offline.js"), 1000);
  }
}

// `public/browser.js` takes it away from a browser that is too old.
const root = document.getElementById("page");
if (root) void start(root);
