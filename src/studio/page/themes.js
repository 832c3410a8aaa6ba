// The themes to pick from, each with a card that the engine draws.

import { make, part } from "./dom.js";
import { ask } from "./engine.js";
import { picture } from "./stage.js";

/** @param {import("./engine.js").Choice[]} themes */
export function listThemes(themes) {
  for (const [value, title] of [["", "classic"], ...themes]) {
    const input = Object.assign(make("input", ""), { type: "radio", name: "theme", value, defaultChecked: value === "" });
    part("themes").append(make("label", "", input, make("span", "sample"), title));
  }
}

/** A theme that cannot be drawn now keeps its name, and says why when it is picked. */
export async function drawThemes() {
  for (const input of part("themes").querySelectorAll("input")) {
    const request = { action: "theme", name: input.value || undefined, pixels: 260 };
    const reply = await ask(request, { lane: "spare" }).catch(() => null);
    if (reply) {
      input.nextElementSibling?.append(await picture(reply.files[0], ""));
    }
  }
}
