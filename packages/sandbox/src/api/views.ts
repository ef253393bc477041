import { TIERS } from "../faults/limits.ts";
import { record } from "../model/json.ts";
import { checkedView } from "./blocks.ts";
import { type Methods, structured } from "./call.ts";

export const views: Methods = {
  "views.open": {
    rate: TIERS[4],
    run(call) {
      const view = checkedView(record(structured(call.args.view)));
      return { view: call.world.events.interactions.openModal(call.app, call.required("trigger_id"), view).json };
    },
  },
};
