// The real pk.check, in a worker that starts when it is first needed. No wait here is without end.

import { page } from "./page.js";

/** How long the worker may be silent at each stage, and what has gone wrong after that. */
const PATIENCE = {
  loading: { seconds: 20, problem: "stalled" },
  starting: { seconds: 90, problem: "notStarted" },
  running: { seconds: 15, problem: "endless" },
};

/** @typedef {{stage: keyof typeof PATIENCE, share?: number}} News */
/** @typedef {{status?: string, said?: Record<string, string>, problem?: string, file?: string}} Reply */
/** @typedef {{request: object, tell: (news: News) => void, resolve: (reply: Reply) => void}} Job */

/** @type {Job[]} The first is with the worker. */
const jobs = [];
/** @type {Worker | undefined} */
let worker;
/** @type {News} */
let latest;
let timer = 0;

/**
 * A `problem` is the name of a sentence in words.py.
 * @param {object} request See answering.py. @param {Job["tell"]} tell @returns {Promise<Reply>}
 */
export function ask(request, tell) {
  return new Promise((resolve) => {
    if (jobs.push({ request, tell, resolve }) === 1) start();
    else tell(latest);
  });
}

function start() {
  hear({ stage: worker ? "starting" : "loading" });
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => finish({ problem: "cut", file: "worker.js" });
  worker.onmessage = ({ data }) => (data.stage ? hear(data) : finish(data));
  worker.postMessage({ request: JSON.stringify(jobs[0].request), sizes: page.runtime });
}

/** @param {News} news */
function hear(news) {
  const { seconds, problem } = PATIENCE[news.stage];
  latest = news;
  clearTimeout(timer);
  timer = setTimeout(finish, seconds * 1000, { problem });
  for (const { tell } of jobs) tell(news);
}

/** @param {Reply} reply */
function finish(reply) {
  clearTimeout(timer);
  if (reply.problem) {
    worker?.terminate();
    worker = undefined;
  }
  const failsAll = reply.problem && latest.stage !== "running";
  for (const { resolve } of jobs.splice(0, failsAll ? jobs.length : 1)) resolve(reply);
  if (jobs.length) start();
}
