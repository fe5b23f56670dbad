import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Builds the service worker, and tells it which files make up this version of the page. */
function offline(): Plugin {
  const fileName = "offline.js";
  return {
    name: "offline",
    apply: "build",
    enforce: "post",
    buildStart(): void {
      this.emitFile({ type: "chunk", id: "src/worker/offline.ts", fileName });
    },
    generateBundle(_, bundle): void {
      const { [fileName]: worker, ...files } = bundle;
      if (worker?.type !== "chunk") this.error("the service worker was not built");
      const hash = createHash("sha256");
      for (const file of Object.values(files)) {
        hash.update(file.type === "chunk" ? file.code : file.source);
      }
      const copied = readdirSync("public");
      for (const name of copied) hash.update(readFileSync(`public/${name}`));
      const build = { version: hash.digest("hex"), files: [...Object.keys(files), ...copied] };
      worker.code = `const BUILD = ${JSON.stringify(build)};\n${worker.code}`;
    },
  };
}

/** To a browser on the same machine, compressing each file again takes longer than sending it. */
function uncompressed(): Plugin {
  return {
    name: "uncompressed",
    configurePreviewServer({ middlewares }): void {
      middlewares.use((request, _, next) => {
        delete request.headers["accept-encoding"];
        next();
      });
    },
  };
}

export default defineConfig({
  base: "./",
  plugins: [offline(), uncompressed()],
  // `index.html` and docs/page.md name the same browsers.
  build: { target: ["chrome111", "firefox127", "safari16.4"], chunkSizeWarningLimit: 600 },
  server: { fs: { allow: [".."] } },
});
