// The tab for bingo cards. Its seed and its date enter here.

import { part } from "./dom.js";
import { isFont, isPicture } from "./dropping.js";
import { Form } from "./form.js";
import { editGames, listedGames } from "./games.js";
import { SONGS, WORDS } from "./samples.js";
import { refresh } from "./stage.js";

/** Ten digits, short enough to type from a card, and today as YYYYMMDD. */
function newDeal() {
  const [random] = crypto.getRandomValues(new BigUint64Array(1));
  const today = new Date();
  const series = today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate();
  return { seed: String(1_000_000_000n + (random % 9_000_000_000n)), series: String(series) };
}

/**
 * @param {string} paper The usual one.
 * @returns {import("./stage.js").Tab}
 */
export function bingoTab(paper) {
  const form = new Form("bingo", refresh);
  form.set(form.isNew ? { list: WORDS, songs: SONGS, paper, ...newDeal() } : {});
  editGames(form);
  part("shuffle").addEventListener("click", () => {
    form.set(newDeal());
    form.changed("seed");
  });
  return {
    form,
    product: "cards",
    job() {
      const { options, files, paths } = form.collect();
      if (form.value("kind") === "pictures") {
        if (paths.images.length === 0) {
          return "Drop some pictures here, or choose them.";
        }
        options["with-svg"] = true;
      }
      if (form.value("plan") === "evening") {
        options.games = listedGames(paths);
      }
      return { options, files };
    },
    shown({ patterns = [] }) {
      const titles = patterns.map(([, title]) => title.toLowerCase());
      if (part("patterns").textContent !== titles.join("")) {
        part("patterns").replaceChildren(...titles.map((title) => new Option(title)));
      }
    },
    take(files) {
      const [fonts, pictures] = [files.filter(isFont), files.filter(isPicture)];
      const lists = files.filter((file) => !isFont(file) && !isPicture(file));
      if (fonts.length > 0) {
        form.addFiles("font", fonts);
      }
      if (pictures.length > 0) {
        form.set({ kind: "pictures" });
        form.addFiles("images", pictures);
      } else if (lists.length > 0) {
        const isPlaylist = form.value("kind") === "playlist";
        form.set({ kind: isPlaylist ? "playlist" : "words" });
        form.addFiles(isPlaylist ? "songs-file" : "list-file", lists);
      }
    },
  };
}
