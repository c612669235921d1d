// The receipts that this browser was given, in a form that `turnbook verify --receipt` reads.

import { download } from "./dom.js";
import { recall, remember, remembered } from "./storage.js";
import { toast } from "./toasts.js";

let warned = false;

export const receiptsOf = (game) => recall(`receipts.${game}`) ?? [];

export const allReceipts = () => remembered("receipts.").flatMap((name) => recall(name) ?? []);

export function keepReceipt(receipt) {
  const kept = receiptsOf(receipt.game);
  if (kept.some(({ signature }) => signature === receipt.signature)) return;
  const lasting = remember(`receipts.${receipt.game}`, [...kept, receipt]);
  dispatchEvent(new Event("receiptkept"));
  if (lasting || warned) return;
  warned = true;
  toast("This browser cannot store more receipts. Download them under Settings before you close the tab.");
}

export function dropReceipts() {
  for (const name of remembered("receipts.")) remember(name, null);
}

export const downloadReceipts = (name, receipts) =>
  download(name, `${JSON.stringify({ receipts }, null, 1)}\n`);
