import { render } from "preact";
import { App } from "./app.tsx";
import { DEFAULT_DRAFT } from "./game/draft.ts";
import { arrive } from "./game/use-draft.ts";

render(<App arrival={await arrive(DEFAULT_DRAFT)} />, document.body);

// Browsers have service workers only for HTTPS and localhost.
if (import.meta.env.PROD && isSecureContext) void navigator.serviceWorker.register("./offline.js");
