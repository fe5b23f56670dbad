import { render } from "preact";
import { App } from "./app.tsx";
import { prepare } from "./engine/ask.ts";
import { DEFAULT_DRAFT } from "./game/draft.ts";
import { arrive } from "./game/use-draft.ts";

const prepared = prepare("outline", "derive", "window");
render(<App arrival={await arrive(DEFAULT_DRAFT)} />, document.body);

// Browsers have service workers only for HTTPS and localhost.
if (import.meta.env.PROD && isSecureContext) {
  // Until the library has come, keeping a copy of it would fetch it a second time.
  void prepared.then(() => navigator.serviceWorker.register("./offline.js"));
}
