// Runs the engine, one request at a time. See wasm.rs for the other side.

/** @typedef {{memory: WebAssembly.Memory, answer: (length: number) => void}} Engine */

/** @type {Engine | undefined} */
let engine;
let request = new Uint8Array();

/**
 * An address reaches JavaScript as a signed number.
 * @param {number} address
 * @param {number} length
 */
function bytesAt(address, length) {
  return new Uint8Array(engine?.memory.buffer ?? new ArrayBuffer(0), address >>> 0, length);
}

const imports = {
  now: () => performance.now(),
  /** @param {number} buffer */
  read_request: (buffer) => bytesAt(buffer, request.length).set(request),
  /** @type {(isRefusal: number, text: number, length: number) => void} */
  write_reply(isRefusal, text, length) {
    const reply = { refused: !!isRefusal, text: new TextDecoder().decode(bytesAt(text, length)) };
    postMessage(reply);
  },
};

/** @param {MessageEvent<{module: WebAssembly.Module, route: string, body: string}>} event */
onmessage = ({ data: { module, route, body } }) => {
  engine ??= /** @type {Engine} */ (
    new WebAssembly.Instance(module, { ludograph: imports }).exports
  );
  request = new TextEncoder().encode(`${route}\n${body}`);
  engine.answer(request.length);
};
