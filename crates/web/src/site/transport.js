// Carries a request to the engine in a worker. On the static site this file replaces the one that
// talks to the server.

/** A dropped request has this long to end, which spares its worker, before the worker is ended. */
const GRACE_MS = 100;
/** A position sets off up to three requests at once. */
const MAX_IDLE = 3;

/** @type {Worker[]} */
const idle = [];
/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Not every host serves the file with the type that `compileStreaming` insists on. */
async function compile() {
  const response = await fetch("engine.wasm").catch(() => undefined);
  const bytes = response?.ok && (await response.arrayBuffer().catch(() => undefined));
  if (!bytes) throw new Error("the engine could not be downloaded; check your connection");
  return WebAssembly.compile(bytes).catch(() => {
    throw new Error("this browser cannot run the engine, which needs WebAssembly with SIMD");
  });
}

/** @type {typeof import("../page/transport.js").send} */
export async function send(route, body, signal) {
  const module = await (compiled ??= compile()).catch((error) => {
    compiled = undefined;
    throw error;
  });
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker("worker.js", { type: "module" });
  return new Promise((resolve, reject) => {
    let timer = 0;
    signal.onabort = () => {
      timer = window.setTimeout(() => worker.terminate(), GRACE_MS);
      reject(signal.reason);
    };
    worker.onmessage = ({ data }) => {
      clearTimeout(timer);
      signal.onabort = null;
      if (idle.length < MAX_IDLE) idle.push(worker);
      else worker.terminate();
      resolve(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      reject(
        new Error(`the engine ${event.message ? `failed: ${event.message}` : "did not start"}`),
      );
    };
    worker.postMessage({ module, route, body });
  });
}

// Browsers offer no service workers to a page that came by plain HTTP from another machine. It then
// works all the same, but only online.
navigator.serviceWorker?.register("offline.js").catch(() => undefined);
