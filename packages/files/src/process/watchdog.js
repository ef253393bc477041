// A thread of the parser process, whose own thread may be stuck in a library. V8's heap limit does not count buffers
// or WebAssembly, so this watches the whole process. It is plain JavaScript, which Node starts from the source too.
import { workerData } from "node:worker_threads";

const { memoryBytes, parentId } = workerData;

setInterval(() => {
  if (process.memoryUsage.rss() > memoryBytes || process.ppid !== parentId) process.kill(process.pid, "SIGKILL");
}, 20);
