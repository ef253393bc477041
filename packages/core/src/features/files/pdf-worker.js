// Plain JavaScript, so that Node can start it as a thread from the source as well as from the bundle.
import { parentPort, workerData } from "node:worker_threads";
import { getDocumentProxy } from "unpdf";

const { bytes, first, characters } = workerData;
const pdf = await getDocumentProxy(bytes, { verbosity: 0, isEvalSupported: false });
const texts = [];
for (let page = first, left = characters; page <= pdf.numPages && left > 0; page++) {
  const { items } = await (await pdf.getPage(page)).getTextContent();
  const text = items.map((item) => (item.str ?? "") + (item.hasEOL ? "\n" : "")).join("");
  texts.push(text);
  // An empty page counts too, since it takes a line of the result.
  left -= text.length + 100;
}
parentPort.postMessage({ pages: pdf.numPages, texts });
