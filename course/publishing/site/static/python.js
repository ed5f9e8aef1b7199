// Ask the real pk.check, in a worker that starts at the first answer and can be stopped.

const MOST_SECONDS = 15;

/** @typedef {{status: string, message?: string, printed?: string}} Reply */

/** @type {Worker | undefined} */
let worker;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * The status is "endless" if it had to be stopped, and "failed" if Python did not load.
 * @param {object} request @param {Record<string, number>} sizes Of the files to fetch.
 * @param {(share: number) => void} loading Called with 1 when the answer starts to run.
 * @returns {Promise<Reply>}
 */
export function ask(request, sizes, loading) {
  /** @param {(reply: Reply) => void} resolve */
  function run(resolve) {
    worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    let timer = 0;
    /** @param {string} status */
    function stop(status) {
      clearTimeout(timer);
      worker?.terminate();
      worker = undefined;
      resolve({ status });
    }
    worker.onerror = () => stop("failed");
    worker.onmessage = ({ data }) => {
      if (data.failed) return stop("failed");
      if (data.reply) {
        clearTimeout(timer);
        return resolve(data.reply);
      }
      loading(data.share);
      if (data.share === 1) timer = setTimeout(stop, MOST_SECONDS * 1000, "endless");
    };
    worker.postMessage({ request: JSON.stringify(request), sizes });
  }
  const reply = queue.then(() => new Promise(run));
  queue = reply;
  return reply;
}
